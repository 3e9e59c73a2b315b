package dis

import (
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/bytecode"
)

// describe fills in a row's ArgRepr, or its Problem.
func (l *Listing) describe(r *Row) {
	c, v := l.Code, l.Code.Version
	switch {
	case r.Op == bytecode.Invalid:
		r.Problem = "unknown opcode"
		return
	case r.Next > len(c.Code):
		r.Problem, r.HasArg = "the code ends inside this instruction", false
		return
	}
	switch v.Info(r.Op).Arg {
	case bytecode.ArgConst:
		l.describeConst(r)
	case bytecode.ArgName:
		if name := r.pick(c.Names, v.NameIndex(r.Op, r.Arg), "name"); name != "" {
			r.ArgRepr = withNameFlags(v, r, name)
		}
	case bytecode.ArgLocal:
		locals := c.Locals
		if v < bytecode.V311 {
			locals = locals[:l.cellBase]
		}
		r.ArgRepr = r.pick(locals, r.Arg, "variable")
	case bytecode.ArgLocalPair:
		r.ArgRepr = r.pick(c.Locals, r.Arg>>4, "variable") + ", " + r.pick(c.Locals, r.Arg&15, "variable")
	case bytecode.ArgFree:
		r.ArgRepr = r.pick(c.Locals, l.cellBase+r.Arg, "variable")
	case bytecode.ArgCompare:
		r.ArgRepr = r.pick(v.Choices(r.Op), v.CompareIndex(r.Arg), "comparison")
		if v >= bytecode.V313 && r.Arg&16 != 0 {
			r.ArgRepr = "bool(" + r.ArgRepr + ")"
		}
	case bytecode.ArgJump:
		l.describeJump(r)
	case bytecode.ArgNumber:
		r.ArgRepr = describeNumber(v, r)
	}
	if r.Problem != "" {
		r.ArgRepr = ""
	}
}

// pick returns names[i], made safe to print, or notes that there is none.
func (r *Row) pick(names []string, i int, what string) string {
	if i >= len(names) {
		r.Problem = "no such " + what
		return ""
	}
	return Printable(names[i])
}

func (l *Listing) describeConst(r *Row) {
	switch {
	case r.Arg >= len(l.constReprs):
		r.Problem = "no such constant"
	case r.Op == bytecode.KW_NAMES && l.Code.Version == bytecode.V311: // its dis leaves these out
	default:
		if l.constReprs[r.Arg] == "" {
			l.constReprs[r.Arg] = Repr(l.Code.Version, l.Code.Consts[r.Arg])
		}
		r.ArgRepr = l.constReprs[r.Arg]
	}
}

// withNameFlags adds to a name what the low bits of the argument say.
func withNameFlags(v bytecode.Version, r *Row, name string) string {
	flag := ""
	switch {
	case r.Op == bytecode.IMPORT_NAME && v >= bytecode.V315:
		flag = [...]string{"", "lazy", "eager", "lazy"}[r.Arg&3]
	case r.Arg&1 == 0:
	case r.Op == bytecode.LOAD_GLOBAL && v >= bytecode.V311:
		flag = "NULL"
	case r.Op == bytecode.LOAD_ATTR && v >= bytecode.V312, r.Op == bytecode.LOAD_SUPER_ATTR:
		flag = "NULL|self"
	}
	switch {
	case flag == "":
		return name
	case v < bytecode.V313:
		return flag + " + " + name
	}
	return name + " + " + flag
}

func (l *Listing) describeJump(r *Row) {
	v := l.Code.Version
	// The old optimisers leave dead jumps to the very end.
	if _, ok := l.Index(r.Target); !ok && r.Target != len(l.Code.Code) {
		r.Problem = "no instruction at " + strconv.Itoa(r.Target)
	}
	switch {
	case r.Op == bytecode.END_ASYNC_FOR:
		r.ArgRepr = "from L" + strconv.Itoa(l.Label(r.Target))
	case v >= bytecode.V313:
		r.ArgRepr = "to L" + strconv.Itoa(l.Label(r.Target))
	case v >= bytecode.V310 || v.Info(r.Op).Jump != bytecode.JumpAbsolute:
		r.ArgRepr = "to " + strconv.Itoa(r.Target)
	}
}

var (
	conversions        = []string{"", "str", "repr", "ascii"}
	functionAttributes = []string{"defaults", "kwdefaults", "annotations", "closure", "annotate"}
)

func describeNumber(v bytecode.Version, r *Row) string {
	if choices := v.Choices(r.Op); choices != nil {
		return r.pick(choices, r.Arg, "operation")
	}
	switch op := r.Op; {
	case op == bytecode.CONVERT_VALUE:
		return r.pick(conversions, r.Arg, "conversion")
	case op == bytecode.FORMAT_VALUE && r.Arg&4 != 0:
		return strings.TrimPrefix(conversions[r.Arg&3]+", with format", ", ")
	case op == bytecode.FORMAT_VALUE:
		return conversions[r.Arg&3]
	case op == bytecode.MAKE_FUNCTION && v >= bytecode.V38, op == bytecode.SET_FUNCTION_ATTRIBUTE:
		var set []string
		for bit, name := range functionAttributes {
			if r.Arg>>bit&1 != 0 && (bit < 4 || v >= bytecode.V314) {
				set = append(set, name)
			}
		}
		return strings.Join(set, ", ")
	case op == bytecode.IS_OP && v >= bytecode.V314:
		return [...]string{"is", "is not"}[min(r.Arg, 1)]
	case op == bytecode.CONTAINS_OP && v >= bytecode.V314:
		return [...]string{"in", "not in"}[min(r.Arg, 1)]
	}
	return ""
}
