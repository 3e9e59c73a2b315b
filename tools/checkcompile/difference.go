package main

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile/flow"
)

// difference describes the first way in which two code objects differ, if any.
func difference(got, want *bytecode.Code) string {
	where := fmt.Sprintf("%s (line %d): ", want.QualName, want.FirstLine)
	if !bytes.Equal(got.Code, want.Code) || !bytes.Equal(got.LineTable, want.LineTable) || !bytes.Equal(got.ExceptionTable, want.ExceptionTable) {
		return where + listingDifference(listing(got), listing(want))
	}
	if g, w := header(got), header(want); g != w {
		return where + "\n  got  " + g + "\n  want " + w
	}
	attributes := staticAttributes(want)
	for i, w := range want.Consts {
		g := got.Consts[i]
		gotCode, ok1 := g.(*bytecode.Code)
		wantCode, ok2 := w.(*bytecode.Code)
		if ok1 && ok2 {
			if problem := difference(gotCode, wantCode); problem != "" {
				return problem
			}
		} else if i == attributes {
			if g, w := sorted(g), sorted(w); !slices.Equal(g, w) {
				return fmt.Sprintf("%sstatic attributes are %q, want %q", where, g, w)
			}
		} else if flow.Key(g) != flow.Key(w) && fmt.Sprintf("%T%#[1]v", g) != fmt.Sprintf("%T%#[1]v", w) { // the text serves for NaN
			return fmt.Sprintf("%sconstant %d is %.200q, want %.200q", where, i, fmt.Sprint(g), fmt.Sprint(w))
		}
	}
	return ""
}

// staticAttributes returns which constant is a class's __static_attributes__, or
// -1. CPython 3.13.0 takes its order from a set, so that varies from run to run.
func staticAttributes(c *bytecode.Code) int {
	if name := slices.Index(c.Names, "__static_attributes__"); name >= 0 {
		instrs := bytecode.Decode(c)
		for i, in := range slices.Backward(instrs) {
			if in.Op == bytecode.STORE_NAME && in.Arg == name {
				return instrs[i-1].Arg
			}
		}
	}
	return -1
}

func sorted(tuple bytecode.Const) (names []string) {
	items, _ := tuple.(bytecode.Tuple)
	for _, item := range items {
		names = append(names, fmt.Sprint(item))
	}
	slices.Sort(names)
	return names
}

func header(c *bytecode.Code) string {
	return fmt.Sprintf("%s %s %s line %d, arguments %d/%d/%d, stack %d, flags %#x, %d constants, names %q, locals %q %x",
		c.Filename, c.Name, c.QualName, c.FirstLine, c.ArgCount, c.PosOnlyArgCount, c.KwOnlyArgCount,
		c.StackSize, c.Flags, len(c.Consts), c.Names, c.Locals, c.Kinds)
}

// listing has a line for each instruction. Jump targets and tables come last, since
// they would differ long before the instruction that caused it.
func listing(c *bytecode.Code) (lines []string) {
	handlers, _ := c.Handlers()
	for _, in := range bytecode.Decode(c) {
		if in.Target != bytecode.NoTarget {
			in.Arg = 0
		}
		line := fmt.Sprint(in.Op, " ", in.Arg, " ", c.PositionAt(in.Offset))
		for _, h := range handlers {
			if h.Start <= in.Offset && in.Offset < h.End {
				line += fmt.Sprint(" handled at depth ", h.Depth)
			}
		}
		lines = append(lines, line)
	}
	for _, in := range bytecode.Decode(c) {
		if in.Target != bytecode.NoTarget {
			lines = append(lines, fmt.Sprint(in.Op, " on line ", c.PositionAt(in.Offset).Line, " from ", in.Offset, " to ", in.Target))
		}
	}
	for _, h := range handlers {
		lines = append(lines, fmt.Sprint("handler ", h))
	}
	for row := range slices.Chunk(c.LineTable, 16) {
		lines = append(lines, fmt.Sprintf("line table % x", row))
	}
	return lines
}

func listingDifference(got, want []string) string {
	at := 0
	for at < min(len(got), len(want))-1 && got[at] == want[at] {
		at++
	}
	got, want = append(slices.Clip(got), make([]string, 4)...), append(slices.Clip(want), make([]string, 4)...)
	var out strings.Builder
	fmt.Fprintf(&out, "instruction %d (got | want)", at)
	for i := max(at-2, 0); i < at+3; i++ {
		fmt.Fprintf(&out, "\n  %-56s | %s", got[i], want[i])
	}
	return out.String()
}
