package dis

import (
	"encoding/json"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/marshal"
)

// The samples come from "go run ../../tools/checkdis -save testdata/sample.py". They
// hold addresses and times, so go generate leaves them alone.

func read(t testing.TB, v bytecode.Version, extension string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/sample-" + v.String() + extension)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func sample(t testing.TB, v bytecode.Version) []Unit {
	t.Helper()
	_, code, err := marshal.ReadPyc(read(t, v, ".pyc"))
	if err != nil {
		t.Fatal(err)
	}
	return Units(code)
}

func text(t *testing.T, units []Unit, o Options) string {
	t.Helper()
	var b strings.Builder
	if err := Print(&b, units, o); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestListingsEqualCPythons(t *testing.T) {
	noise := regexp.MustCompile(`at 0x[0-9a-f]+|\r|\x1b\[\d+m`)
	for _, v := range bytecode.Versions {
		want := noise.ReplaceAllString(string(read(t, v, ".txt")), "")
		for _, colour := range []bool{false, true} {
			got := text(t, sample(t, v), Options{Colour: colour})
			if noise.ReplaceAllString(got, "") != want || strings.Contains(got, "\x1b") != colour {
				t.Errorf("%v, colour %v:\n%s", v, colour, got)
			}
		}
	}
}

func TestSelect(t *testing.T) {
	for _, v := range bytecode.Versions {
		for name, want := range map[string]int{"Shelf": 3, "find": 2, "Shelf.find": 2, "Shelf.find.<lambda>": 1, "lost": 0} {
			if got := Select(sample(t, v), name); len(got) != want {
				t.Errorf("%v: %s picks %d units, not %d", v, name, len(got), want)
			}
		}
	}
}

func TestBadInstructionsAreMarked(t *testing.T) {
	v := bytecode.V313
	op := func(op bytecode.Op) byte { return byte(v.Info(op).Number) }
	code := &bytecode.Code{Version: v, Names: []string{"a\x1b[2J"}, ExceptionTable: []byte{0x80}, Code: []byte{
		255, 0, op(bytecode.LOAD_CONST), 7, op(bytecode.JUMP_FORWARD), 99, op(bytecode.LOAD_NAME), 0, op(bytecode.LOAD_NAME),
	}}
	want := `          <255>  <bad: unknown opcode>
          LOAD_CONST               7  <bad: no such constant>
          JUMP_FORWARD            99  <bad: no instruction at 204>
          LOAD_NAME                0 (a\x1b[2J)
          LOAD_NAME  <bad: the code ends inside this instruction>
ExceptionTable:
  <bad: the rest of the table is damaged>
`
	if got := text(t, Units(code), Options{}); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestJSON(t *testing.T) {
	var b strings.Builder
	var file struct{ Code []jsonCode }
	if err := PrintJSON(&b, nil, sample(t, bytecode.V313)); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal([]byte(b.String()), &file); err != nil {
		t.Fatal(err)
	}
	row := file.Code[0].Instructions[3]
	if file.Code[2].QualName != "Shelf.find" || row.OpName != "IMPORT_NAME" || row.ArgRepr != "os.path" || *row.Line != 2 || *row.EndCol != 14 {
		t.Errorf("got %s", &b)
	}
}

func TestSideBySideAlignsLines(t *testing.T) {
	versions := []bytecode.Version{bytecode.V37, bytecode.V313}
	var b strings.Builder
	if err := PrintSideBySide(&b, versions, [][]Unit{sample(t, versions[0]), sample(t, versions[1])}, Options{}); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`Python 3.7 +\| Python 3.13\n`, `\n  9 +0 SETUP_LOOP .* \| +9 +LOAD_FAST `, `\| ExceptionTable:`} {
		if !regexp.MustCompile(want).MatchString(b.String()) {
			t.Errorf("no %s in\n%s", want, &b)
		}
	}
}

// FuzzPyc checks that no file makes the reader, the verifier or a listing panic.
func FuzzPyc(f *testing.F) {
	for _, v := range bytecode.Versions {
		f.Add(read(f, v, ".pyc"))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		header, code, err := marshal.ReadPyc(data)
		if err != nil {
			return
		}
		units := Units(code)
		for _, u := range units {
			_ = bytecode.Verify(u.Code) // either answer will do
		}
		if Print(io.Discard, units, Options{}) != nil || PrintXdis(io.Discard, &header, units, Options{}) != nil ||
			PrintJSON(io.Discard, &header, units) != nil {
			t.Error("a listing failed")
		}
	})
}

func BenchmarkPrint(b *testing.B) {
	units := sample(b, bytecode.V313)
	for b.Loop() {
		if err := Print(io.Discard, units, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
