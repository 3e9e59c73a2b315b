package marshal

import (
	"bytes"
	"encoding/hex"
	"math"
	"math/big"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/cpython"
)

var current = Options{Version: bytecode.V313, Format: 4}

// everything is everythingSource as plain data.
func everything() any {
	return bytecode.Tuple{
		bytecode.None{},
		bytecode.Ellipsis{},
		StopIteration{},
		true, false,
		int64(-1), int64(math.MinInt64), new(big.Int).Lsh(big.NewInt(-3), 200),
		0.1, math.Inf(-1), 1 + 2i, "a", "é\xed\xa0\x80", strings.Repeat("x", 300), bytecode.Bytes("\xff"),
		&List{[]any{"a"}}, &Set{[]any{int64(1)}},
		bytecode.FrozenSet{int64(2)},
		&Dict{Items: []any{"a", bytecode.Tuple{}}},
	}
}

const everythingSource = `(None, ..., StopIteration, True, False, -1, -2**63, -3 << 200,
	0.1, -1e999, 1+2j, "a", "\xe9\ud800", "x" * 300, b"\xff", ["a"], {1}, frozenset({2}), {"a": ()})`

func TestCPythonReadsAndWritesTheSame(t *testing.T) {
	python := cpython.Require(t, "3.13")
	args := []string{"-c", "import marshal, sys\nvalue = " + everythingSource + `
for format, text in enumerate(sys.argv[1:]):
    assert marshal.loads(bytes.fromhex(text)) == value
    print(marshal.dumps(value, format).hex())`}
	for format := range 5 {
		data, err := Append(nil, everything(), Options{Format: format})
		if err != nil {
			t.Fatal(err)
		}
		args = append(args, hex.EncodeToString(data))
	}
	out, err := exec.Command(python.Exe, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for format, text := range strings.Fields(string(out)) {
		data, _ := hex.DecodeString(text)
		if got, err := Decode(data, current); err != nil || !reflect.DeepEqual(got, everything()) {
			t.Errorf("format %d: %v, %v", format, got, err)
		}
	}
}

func TestSourceHash(t *testing.T) {
	// From importlib.util.source_hash(b"print('hello')\n").
	for v, want := range map[bytecode.Version]string{bytecode.V37: "f2832e454a1b4b99", bytecode.V313: "07a048f7d2d8e9d3"} {
		if got := SourceHash(v, []byte("print('hello')\n")); hex.EncodeToString(got[:]) != want {
			t.Errorf("%v: got %x, want %s", v, got, want)
		}
	}
}

func TestCyclesAndSharingSurvive(t *testing.T) {
	list := &List{}
	tuple := bytecode.Tuple{list, list}
	list.Items = []any{list, tuple}
	data, _ := Append(nil, tuple, current)
	value, err := Decode(data, current)
	if err != nil {
		t.Fatal(err)
	}
	tuple = value.(bytecode.Tuple)
	list = tuple[0].(*List)
	if tuple[1] != list || list.Items[0] != list || &list.Items[1].(bytecode.Tuple)[0] != &tuple[0] {
		t.Error("the shape changed")
	}
	if _, err := Append(nil, tuple, Options{Format: 2}); err == nil {
		t.Error("format 2 wrote a cycle")
	}
}

func TestDecodeFromStopsAtTheEnd(t *testing.T) {
	data, _ := Append(nil, everything(), current)
	source := bytes.NewReader(append(data, "rest"...))
	if got, err := DecodeFrom(source, current); err != nil || !reflect.DeepEqual(got, everything()) || source.Len() != len("rest") {
		t.Errorf("%v, %v, %d bytes left", got, err, source.Len())
	}
}

func codeHolding(c bytecode.Const) string {
	data, _ := Append(nil, &bytecode.Code{Version: bytecode.V313, Consts: []any{c}}, current)
	return string(data)
}

func TestBadData(t *testing.T) {
	doubling, cycle := bytecode.Tuple{true}, &List{}
	for range 60 {
		doubling = bytecode.Tuple{doubling, doubling}
	}
	cycle.Items = []any{cycle}
	for data, want := range map[string]string{
		"":                             "EOF read where object expected",
		"i\x01":                        "marshal data too short",
		"s\xff\xff\xff\x7f":            "marshal data too short",
		"(\xff\xff\xff\x7fN":           "EOF read where object expected",
		"(\xff\xff\xff\xff":            "tuple size out of range",
		"?":                            "unknown type code",
		"0":                            "NULL object",
		"r\x00\x00\x00\x00":            "invalid reference",
		"\xa9\x01r\x00\x00\x00\x00":    "invalid reference",
		"l\x01\x00\x00\x00\x00\x00":    "unnormalized",
		"l\x01\x00\x00\x00\x00\x80":    "digit out of range",
		"u\x01\x00\x00\x00\xff":        "not UTF-8",
		strings.Repeat(")\x01", 10000): "recursion limit exceeded",
		codeHolding(doubling):          "beyond the limit",
		codeHolding(cycle):             "hold themselves",
	} {
		if _, err := Decode([]byte(data), current); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", data, err, want)
		}
	}
}

func TestHeaders(t *testing.T) {
	for _, want := range []Header{
		{Version: bytecode.V27, ModTime: 1},
		{Version: bytecode.V36, ModTime: 1, SourceSize: 2},
		{Version: bytecode.V37, ModTime: 1, SourceSize: 2},
		{Version: bytecode.V313, HashBased: true, CheckSource: true, Hash: [8]byte{1, 7: 8}},
	} {
		data, _ := AppendPyc(nil, want, &bytecode.Code{Version: want.Version})
		if got, _, err := ReadPyc(data); err != nil || got != want || !HasMagic(data) {
			t.Errorf("got %v, %v, want %v", got, err, want)
		}
		for size := 4; size < len(data); size++ {
			if _, _, err := ReadPyc(data[:size]); err == nil || !strings.HasPrefix(err.Error(), "truncated") {
				t.Errorf("%v cut to %d bytes: %v", want.Version, size, err)
			}
		}
	}
}

func TestForeignFiles(t *testing.T) {
	for data, want := range map[string]string{
		"\x7fELF":      "not a .pyc",
		"P\x01\r\n":    "PyPy",
		"\xf0\x0d\r\n": "pre-release of Python 3.13",
		"\x17\x0d\r\n": "a Python 3.5 .pyc",
		"\x80\x0e\r\n": "nearest known is Python 3.15",
	} {
		if _, err := ReadHeader([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", data, err, want)
		}
	}
}

// FuzzDecode checks that no data makes the reader panic, and that what it reads
// can be written and read again.
func FuzzDecode(f *testing.F) {
	for format := range 5 {
		data, _ := Append(nil, everything(), Options{Format: format})
		f.Add(data, uint8(8))
	}
	f.Add([]byte(codeHolding(everything())), uint8(8))
	f.Fuzz(func(t *testing.T, data []byte, version uint8) {
		o := Options{Version: bytecode.Versions[int(version)%len(bytecode.Versions)], Format: 4}
		value, err := Decode(data, o)
		if _, streamErr := DecodeFrom(bytes.NewReader(data), o); (err == nil) != (streamErr == nil) {
			t.Fatalf("from bytes: %v; from a stream: %v", err, streamErr)
		}
		if err != nil || o.Version == bytecode.V27 { // which has no format 4
			return
		}
		if again, err := Append(nil, value, o); err == nil {
			if _, err := Decode(again, o); err != nil {
				t.Fatal(err)
			}
		}
	})
}
