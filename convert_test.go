package pitu_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand"
	"net/netip"
	"reflect"
	"testing"
	"testing/quick"

	"github.com/pitu/pitu"
)

type stamp struct{ CreatedAt int }

type order struct {
	stamp
	ID     uint64 `json:"id,omitempty"`
	Items  []item `py:"lines" json:"items"`
	Note   *string
	Secret string `py:"-"`
}

type item struct {
	SKU   string
	Price float64
}

// roundTrip checks how x looks in Python, and that it comes back the same.
func roundTrip[T any](t *testing.T, x T, repr string) {
	t.Helper()
	py := open(t, pitu.Options{})
	set(t, py, "x", x)
	expect(t, py, "repr(x)", repr)
	if back, err := pitu.Decode[T](ctx, run(t, py, "x")); err != nil || !reflect.DeepEqual(back, x) {
		t.Errorf("%#v came back as %#v, %v", x, back, err)
	}
}

func TestValuesCrossBothWays(t *testing.T) {
	roundTrip[any](t, nil, "None")
	roundTrip(t, true, "True")
	roundTrip(t, int8(-128), "-128")
	roundTrip(t, uint64(math.MaxUint64), "18446744073709551615")
	roundTrip(t, new(big.Int).Lsh(big.NewInt(-1), 70), "-1180591620717411303424")
	roundTrip(t, float32(0.5), "0.5")
	roundTrip(t, 1+2i, "(1+2j)")
	roundTrip(t, "é\xff", `'é\udcff'`)
	roundTrip(t, []byte("a\x00"), `b'a\x00'`)
	roundTrip(t, [2]byte{1, 2}, `b'\x01\x02'`)
	roundTrip(t, [][]int{{1}, {}}, "[[1], []]")
	roundTrip(t, map[int]string{2: "b", 1: "a"}, "{1: 'a', 2: 'b'}")
	roundTrip(t, map[[2]int]bool{{1, 2}: true}, "{(1, 2): True}")
	roundTrip(t, map[string]any{"a": []any{1, 2.5, "x", nil, map[any]any{1: true}}}, "{'a': [1, 2.5, 'x', None, {1: True}]}")
	roundTrip(t, netip.MustParseAddr("::1"), "'::1'")
	roundTrip(t, &order{stamp{3}, 9, []item{{"a", 1.5}}, new("hi"), ""}, "{'created_at': 3, 'id': 9, 'lines': [{'sku': 'a', 'price': 1.5}], 'note': 'hi'}")
}

func decodes[T any](t *testing.T, source, want string, py *pitu.Interpreter) {
	t.Helper()
	x, err := pitu.Decode[T](ctx, run(t, py, source))
	got := fmt.Sprint(x)
	if err != nil {
		got = err.Error()
	}
	if got != want {
		t.Errorf("%s as %T\n got: %s\nwant: %s", source, x, got, want)
	}
}

func TestLossyConversionsFail(t *testing.T) {
	py := open(t, pitu.Options{Limits: pitu.Limits{Memory: 8 << 20}})
	decodes[int](t, "3.0", "3", py)
	decodes[int](t, "3.5", "ValueError: 3.5 does not fit a Go int", py)
	decodes[int](t, "float('nan')", "ValueError: nan does not fit a Go int", py)
	decodes[int](t, "None", "TypeError: cannot convert 'NoneType' to a Go int", py)
	decodes[uint8](t, "256", "OverflowError: 256 does not fit a Go uint8", py)
	decodes[uint](t, "-1", "OverflowError: -1 does not fit a Go uint", py)
	decodes[float64](t, "2**53", "9.007199254740992e+15", py)
	decodes[float64](t, "2**53 + 1", "ValueError: 9007199254740993 does not fit a Go float64", py)
	decodes[float32](t, "0.1", "ValueError: 0.1 does not fit a Go float32", py)
	decodes[float64](t, "1j", "TypeError: cannot convert 'complex' to a Go float64", py)
	decodes[bool](t, "1", "TypeError: cannot convert 'int' to a Go bool", py)
	decodes[string](t, "b'a'", "TypeError: cannot convert 'bytes' to a Go string", py)
	decodes[string](t, `'\ud800'`, `UnicodeEncodeError: 'utf-8' codec can't encode character '\ud800' in position 0: surrogates not allowed`, py)
	decodes[[]string](t, "'abc'", "TypeError: cannot convert 'str' to a Go []string", py)
	decodes[[2]int](t, "range(3)", "ValueError: 3 items do not fit a Go [2]int", py)
	decodes[any](t, "{(1, 2): 3}", "TypeError: a 'tuple' cannot be a key of a Go map[interface {}]interface {}", py)
	decodes[order](t, "{'lines': [{'price': 'x'}]}", "TypeError: lines[0].price: cannot convert 'str' to a Go float64", py)
	decodes[order](t, "{'secret': ''}", "ValueError: a Go pitu_test.order has no field for the key 'secret'", py)
	decodes[item](t, "class I: sku = 'a'; price = 2\nI()", "{a 2}", py)
	decodes[item](t, "3", "TypeError: cannot convert 'int' to a Go pitu_test.item", py)
	decodes[any](t, "x = []; x.append(x); x", "RecursionError: maximum recursion depth exceeded while converting to a Go value", open(t, pitu.Options{}))
	decodes[any](t, "x = []\nfor _ in range(60): x = [x, x]\nx", "MemoryError: the memory limit was reached", py)
	decodes[[]int](t, "import itertools; itertools.count()", "MemoryError: the memory limit was reached", py)

	py = open(t, pitu.Options{})
	cycle := map[string]any{}
	cycle["self"] = cycle
	for want, x := range map[string]any{
		"RecursionError: maximum recursion depth exceeded while converting a Go value":     cycle,
		"TypeError: a Go chan<- int has no form in Python":                                 make(chan<- int),
		"TypeError: a Go rand.Rand has no exported fields; pitu.Object offers its methods": rand.New(rand.NewSource(1)),
		"ValueError: two keys of a Go map[interface {}]int are both 1 in Python":           map[any]int{1: 1, int8(1): 2},
		"TypeError: this 'list' object belongs to another interpreter":                     run(t, open(t, pitu.Options{}), "[]"),
	} {
		if err := py.Set(ctx, "x", x); fmt.Sprint(err) != want {
			t.Errorf(" got: %v\nwant: %s", err, want)
		}
	}
}

func TestRandomValuesComeBackWhole(t *testing.T) {
	type record struct {
		N     int64
		U     uint16
		F     float32
		C     complex128
		Text  string
		Data  []byte
		Table map[int32][]float64
		Fixed [3]bool
	}
	echo := run(t, open(t, pitu.Options{}), "lambda x: x")
	same := func(x record) bool {
		v, _ := echo.Call(ctx, x)
		back, err := pitu.Decode[record](ctx, v)
		return err == nil && reflect.DeepEqual(x, back)
	}
	if err := quick.Check(same, &quick.Config{Rand: rand.New(rand.NewSource(1))}); err != nil {
		t.Error(err)
	}
}
