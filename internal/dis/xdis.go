package dis

import (
	"io"
	"math/bits"
	"strconv"
	"strings"
	"time"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/marshal"
)

// PrintXdis writes units in the layout of xdis: the file's header, and then each
// code object's fields as "#" lines above its listing. header may be nil.
func PrintXdis(w io.Writer, header *marshal.Header, units []Unit, o Options) error {
	p := printer{Options: o, w: w, xdis: true}
	for i, u := range units {
		p.style(faint)
		if i == 0 {
			p.fileHeader(u.Code.Version, header)
		} else {
			p.line("")
		}
		p.fields(u.Code)
		p.style(plain)
		p.listing(u.Code)
	}
	return p.flush()
}

func (p *printer) fileHeader(v bytecode.Version, h *marshal.Header) {
	p.linef("# Python bytecode %v (%d)", v, v.Magic())
	switch {
	case h == nil:
	case h.HashBased:
		p.linef("# SipHash:           0x%x", h.Hash)
	default:
		p.linef("# Timestamp in code: %d (%s)", h.ModTime, time.Unix(int64(h.ModTime), 0).UTC().Format(time.DateTime))
		if v != bytecode.V27 {
			p.linef("# Source code size mod 2**32: %d bytes", h.SourceSize)
		}
	}
}

func (p *printer) fields(c *bytecode.Code) {
	p.linef("# Method Name:       %s", Printable(c.Name))
	p.linef("# Filename:          %s", Printable(c.Filename))
	p.linef("# Argument count:    %d", c.ArgCount)
	if c.Version >= bytecode.V38 {
		p.linef("# Position-only argument count: %d", c.PosOnlyArgCount)
	}
	if c.Version != bytecode.V27 {
		p.linef("# Keyword-only arguments: %d", c.KwOnlyArgCount)
	}
	p.linef("# Number of locals:  %d", c.Count(bytecode.Local))
	p.linef("# Stack size:        %d", c.StackSize)
	p.linef("# Flags:             0x%08x (%s)", uint32(c.Flags), strings.Join(flagNames(c.Flags), " | "))
	p.linef("# First Line:        %d", c.FirstLine)
	p.numbered("Constants", constReprs(c))
	p.numbered("Names", c.Names)
	p.numbered("Local variables", c.VarNames())
	p.numbered("Free variables", c.FreeVars())
	p.numbered("Cell variables", c.CellVars())
}

func (p *printer) numbered(title string, items []string) {
	if len(items) > 0 {
		p.linef("# %s:", title)
	}
	for i, item := range items {
		p.linef("# %4d: %s", i, Printable(item))
	}
}

// xdisArgument shows what an argument means, or else the number, but not both.
func (p *printer) xdisArgument(r *Row) {
	switch {
	case r.Target != bytecode.NoTarget && r.Op != bytecode.END_ASYNC_FOR:
		p.bracketed("to " + strconv.Itoa(r.Target))
	case r.Target != bytecode.NoTarget:
		p.bracketed("from " + strconv.Itoa(r.Target))
	case r.ArgRepr != "":
		p.bracketed(r.ArgRepr)
	default:
		p.add(" " + strconv.Itoa(r.Arg))
	}
}

func constReprs(c *bytecode.Code) []string {
	reprs := make([]string, len(c.Consts))
	for i, value := range c.Consts {
		reprs[i] = Repr(c.Version, value)
	}
	return reprs
}

var flagNamesByBit = [32]string{
	"OPTIMIZED", "NEWLOCALS", "VARARGS", "VARKEYWORDS", "NESTED", "GENERATOR", "NOFREE",
	"COROUTINE", "ITERABLE_COROUTINE", "ASYNC_GENERATOR", 26: "HAS_DOCSTRING", 27: "METHOD",
}

// flagNames names each bit that is set, highest first, as xdis has them.
func flagNames(flags bytecode.Flags) []string {
	names := []string{}
	for rest := uint32(flags); rest != 0; {
		bit := bits.Len32(rest) - 1
		rest &^= 1 << bit
		name := flagNamesByBit[bit]
		if name == "" {
			name = "0x" + strconv.FormatUint(1<<bit, 16)
		}
		names = append(names, name)
	}
	return names
}
