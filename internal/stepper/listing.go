package stepper

import (
	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/dis"
	"github.com/pitu/pitu/internal/interp"
)

// A listing is what is known of a code object before it runs.
type listing struct {
	*dis.Listing
	id         int
	name       string // co_name
	qualName   string
	quotedName []byte // name, in JSON
	cellBase   int
	hasTable   bool // of exceptions, in place of a block stack
	rows       []row
	rowAt      []int32 // by offset/2
}

// A row is one instruction of a listing.
type row struct {
	*dis.Row
	index    int
	prefixes int  // the EXTENDED_ARGs before it
	shown    bool // the filters let it through
	effect   effect
	// cover is the entry of the exception table that covers it, if there is one.
	cover []interp.Block
	// text is the part of its line in a table that is the same at every visit.
	text []byte
	// head is text with the indent of the last visit, which was depth-1 calls deep.
	head  []byte
	depth int
	// coverText is the table's text for cover.
	coverText []byte
}

// tableBlock is the type of the block that stands for an entry of the exception table.
const tableBlock = "table"

// newListing lists a unit. shows reports whether the filters pass a line of it.
func newListing(unit dis.Unit, id int, shows func(line int) bool) *listing {
	l := &listing{Listing: dis.Disassemble(unit.Code), id: id, name: dis.Printable(unit.Code.Name), qualName: dis.Printable(unit.QualName)}
	l.rows, l.rowAt = make([]row, len(l.Rows)), make([]int32, len(unit.Code.Code)/2+1)
	l.quotedName, l.cellBase = appendQuoted(nil, []byte(l.name)), unit.Code.CellBase()
	l.hasTable = unit.Code.Version >= bc.V311
	handlers := l.Handlers
	var cover []interp.Block // of handlers[0], once it is needed
	for i := range l.Rows {
		r := &l.rows[i]
		*r = row{Row: &l.Rows[i], index: i, effect: effectOf(l.Rows[i].Op)}
		if i > 0 && l.Rows[i-1].Op == bc.EXTENDED_ARG {
			r.prefixes = l.rows[i-1].prefixes + 1
		}
		if r.Op == bc.STORE_NAME && unit.Depth == 0 {
			r.effect = preserves // a class body's namespace could be any mapping
		}
		r.shown, l.rowAt[r.Offset/2] = shows(int(r.Position.Line)), int32(i)
		for len(handlers) > 0 && handlers[0].End <= r.Offset {
			handlers, cover = handlers[1:], nil
		}
		if len(handlers) > 0 && handlers[0].Start <= r.Offset {
			if cover == nil {
				cover = []interp.Block{{Type: tableBlock, Handler: handlers[0].Target, Level: handlers[0].Depth}}
			}
			r.cover = cover
		}
	}
	return l
}

func (l *listing) at(offset int) *row {
	return &l.rows[l.rowAt[min(max(offset, 0)/2, len(l.rowAt)-1)]]
}
