package marshal

import (
	"slices"

	"github.com/pitu/pitu/internal/bytecode"
)

// maxUnfolded bounds the objects in a code object with all references unfolded,
// beyond those that the data spells out. Compilers come nowhere near it.
const maxUnfolded = 1 << 24

func (r *reader) code() any {
	if r.NoCode {
		r.fail("ValueError", "unmarshalling code objects is disallowed")
	}
	v, weight := r.Version, r.weight
	c := &bytecode.Code{Version: v, ArgCount: r.count()}
	if v >= bytecode.V38 {
		c.PosOnlyArgCount = r.count()
	}
	if v != bytecode.V27 {
		c.KwOnlyArgCount = r.count()
	}
	if v < bytecode.V311 {
		r.count() // co_nlocals, which co_varnames gives again
	}
	c.StackSize = r.count()
	c.Flags = bytecode.Flags(r.unsigned(4))
	c.Code = bytesOf(r.table("co_code"))
	c.Consts = field[bytecode.Tuple](r, "co_consts")
	c.Names = r.names("co_names")
	r.variables(c)
	c.Filename = r.name(r.item("code"), "co_filename")
	c.Name = r.name(r.item("code"), "co_name")
	c.QualName = c.Name
	if v >= bytecode.V311 {
		c.QualName = r.name(r.item("code"), "co_qualname")
	}
	c.FirstLine = r.int32()
	c.LineTable = bytesOf(r.table("line table"))
	if v >= bytecode.V311 {
		c.ExceptionTable = bytesOf(r.table("co_exceptiontable"))
	}
	if r.weight-weight > maxUnfolded+int64(r.at) || r.deepest-r.depth > MaxDepth {
		r.bad("constants that hold themselves, or repeat or nest beyond the limit")
	}
	return c
}

func (r *reader) count() int {
	n := r.int32()
	if n < 0 {
		r.bad("negative count in a code object")
	}
	return n
}

func field[T any](r *reader, what string) T {
	v, ok := r.item("code").(T)
	if !ok {
		r.bad(what + " has the wrong type")
	}
	return v
}

// willCopy accounts for a field that each code object gets its own copy of,
// though the data may hold it only once.
func (r *reader) willCopy(size int) {
	if r.copied += int64(size); r.copied > maxUnfolded+16*int64(r.at) {
		r.bad("code objects repeat their fields beyond the limit")
	}
}

func (r *reader) table(what string) bytecode.Bytes {
	table := field[bytecode.Bytes](r, what)
	if r.willCopy(len(table)); r.err != nil {
		return ""
	}
	return table
}

func (r *reader) name(v any, what string) string {
	if s, ok := v.(string); ok {
		return s
	}
	s, ok := v.(bytecode.Bytes)
	if !ok || r.Version != bytecode.V27 {
		r.bad(what + " is not made of strings")
	}
	return string(s)
}

func (r *reader) names(what string) []string {
	items := field[bytecode.Tuple](r, what)
	r.willCopy(16 * len(items))
	if r.err != nil {
		return nil
	}
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = r.name(item, what)
	}
	return names
}

func (r *reader) variables(c *bytecode.Code) {
	if r.Version >= bytecode.V311 {
		c.Locals = r.names("co_localsplusnames")
		c.Kinds = []bytecode.Kind(r.table("co_localspluskinds"))
		if len(c.Kinds) != len(c.Locals) {
			r.bad("variables and their kinds differ in number")
		}
		return
	}
	locals, free, cells := r.names("co_varnames"), r.names("co_freevars"), r.names("co_cellvars")
	c.Locals = slices.Concat(locals, cells, free)
	c.Kinds = make([]bytecode.Kind, len(c.Locals))
	for i := range c.Kinds {
		switch {
		case i < len(locals):
			c.Kinds[i] = bytecode.Local
		case i < len(locals)+len(cells):
			c.Kinds[i] = bytecode.Cell
		default:
			c.Kinds[i] = bytecode.Free
		}
	}
}
