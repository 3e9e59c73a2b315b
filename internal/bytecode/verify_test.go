package bytecode

import (
	"strings"
	"testing"
)

type step struct {
	op  Op
	arg byte
}

func assemble(v Version, steps ...step) *Code {
	c := &Code{Version: v, Name: "f", StackSize: 2, Consts: []Const{None{}}, Names: []string{"n"}, Locals: []string{"x"}, Kinds: []Kind{Local}}
	for _, s := range steps {
		info := v.Info(s.op)
		c.Code = append(append(c.Code, byte(info.Number), s.arg), make([]byte, 2*info.Caches)...)
	}
	return c
}

func TestVerify(t *testing.T) {
	load, ret := step{LOAD_CONST, 0}, step{RETURN_VALUE, 0}
	with := func(change func(*Code)) *Code {
		c := assemble(V313, load, ret)
		change(c)
		return c
	}
	for _, c := range []struct {
		code *Code
		want string
	}{
		{assemble(V313, load, ret), ""},
		{assemble(V37, step{EXTENDED_ARG, 0}, load, ret), ""},
		{assemble(V39, load, ret, load, load, load, step{BUILD_TUPLE, 3}, ret), ""},
		{assemble(V314, load, ret), "pitu runs 3.6 to 3.13"},
		{assemble(V313), "empty"},
		{assemble(V313, load), "runs off the end"},
		{assemble(V36, load), "runs off the end"},
		{assemble(V313, ret), "needs more than the 0 values"},
		{assemble(V313, load, step{SWAP, 2}, ret), "needs more than the 1 values"},
		{assemble(V311, load, load, step{CALL, 1}, ret), "needs more than the 2 values"},
		{assemble(V313, load, load, load, ret), "overflows"},
		{assemble(V313, load, step{JUMP_BACKWARD, 3}), "both 0 and 1"},
		{assemble(V313, step{LOAD_CONST, 1}, ret), "argument 1"},
		{assemble(V313, step{LOAD_GLOBAL, 2}, ret), "argument 2"},
		{assemble(V313, step{LOAD_FAST_LOAD_FAST, 0x10}, ret), "argument 16"},
		{assemble(V313, step{LOAD_DEREF, 0}, ret), "argument 0"},
		{assemble(V38, step{LOAD_DEREF, 0}, ret), "argument 0"},
		{assemble(V38, step{BUILD_TUPLE, 200}, ret), "argument 200"},
		{assemble(V312, step{KW_NAMES, 0}, load, ret), "argument 0"},
		{assemble(V313, load, load, step{BINARY_OP, 26}, ret), "argument 26"},
		{assemble(V313, step{JUMP_FORWARD, 1}, step{LOAD_GLOBAL, 0}, ret), "where no instruction starts"},
		{assemble(V37, step{JUMP_ABSOLUTE, 4}, step{EXTENDED_ARG, 0}, load, ret), "where no instruction starts"},
		{assemble(V313, load, step{YIELD_VALUE, 0}, ret), "outside a generator"},
		{with(func(c *Code) { c.StackSize = MaxStackSize }), ""},
		{with(func(c *Code) { c.StackSize = MaxStackSize + 1 }), "between 0 and 4194304"},
		{with(func(c *Code) { c.Code[0] = 255 }), "unknown opcode 255"},
		{with(func(c *Code) { c.Code = c.Code[:3] }), "ends inside"},
		{with(func(c *Code) { c.ArgCount, c.Flags = 1, VarArgs }), "more parameters"},
		{with(func(c *Code) { c.ExceptionTable = []byte{0x80} }), "damaged"},
		{with(func(c *Code) { c.ExceptionTable = AppendHandler(nil, Handler{End: 2, Target: 8}) }), "entry 0"},
		{with(func(c *Code) { c.ExceptionTable = AppendHandler(nil, Handler{End: 2, Target: 2, Depth: 1}) }), "handler keeps 1"},
	} {
		err := Verify(c.code)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v % x: got %v, want %q", c.code.Version, c.code.Code, err, c.want)
		}
	}
}
