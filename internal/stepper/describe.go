package stepper

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"strings"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/dis"
	"github.com/pitu/pitu/internal/flowgraph"
)

// A pageListing is all that the page knows of a code object.
type pageListing struct {
	Name      string    `json:"name"`
	File      int       `json:"file"`
	Line      int       `json:"line"`
	Resumable bool      `json:"resumable"`
	HasTable  bool      `json:"hasTable"`
	Rows      []pageRow `json:"rows"`
	// Table has the start, the end and the handler of each entry of the exception table.
	Table [][3]int          `json:"table,omitzero"`
	Graph flowgraph.Picture `json:"graph"`
	Jumps flowgraph.Picture `json:"jumps"`
}

type pageRow struct {
	Offset int    `json:"offset"`
	Op     string `json:"op"`
	Arg    int    `json:"arg"`
	Shown  string `json:"shown"`         // its argument, in a listing
	Name   string `json:"name,omitzero"` // and in a sentence
	Target int    `json:"target"`
	At     extent `json:"at,omitzero"`
	Block  int    `json:"block"` // in the graph

	Sentence string `json:"sentence"`
	Operands int    `json:"operands"`
	// Lookup has the scopes in which it looks for Name, in order.
	Lookup []string `json:"lookup,omitzero"`
}

// rowHeight is that of a row of the page's listing, in pixels.
const rowHeight = 22

// described is a listing that becomes a pageListing only as it is written, since pictures are large.
type described struct {
	listing *listing
	file    *sourceFile
	book    phrasebook
}

func (d described) MarshalJSONTo(out *jsontext.Encoder) error {
	return json.MarshalEncode(out, describe(d.listing, d.file, d.book))
}

func describe(l *listing, file *sourceFile, book phrasebook) pageListing {
	code := l.Code
	graph := flowgraph.Of(l.Listing, file.Lines)
	page := pageListing{
		Name: l.qualName, File: file.id, Line: code.FirstLine, HasTable: l.hasTable,
		Resumable: code.Flags&(bc.Generator|bc.Coroutine|bc.AsyncGenerator) != 0, Graph: graph.Picture(), Jumps: graph.Jumps(rowHeight),
		Rows: make([]pageRow, 0, len(l.Rows)),
	}
	for _, h := range l.Handlers {
		page.Table = append(page.Table, [3]int{h.Start, h.End, h.Target})
	}
	for i := range l.Rows {
		r := &l.Rows[i]
		key := book.key(code.Version, r)
		sentence := book[key]
		row := pageRow{
			Offset: r.Offset, Op: r.OpName(), Arg: r.Arg, Shown: dis.Shorten(l.Operand(i), valueRoom), Name: sentence.symbol, Target: r.Target,
			At: file.extent(r.Position), Block: graph.BlockOf[i], Sentence: key, Operands: sentence.count(code.Version, r), Lookup: lookupOf(code, r),
		}
		switch {
		case row.Name != "":
		case code.Version.Info(r.Op).Arg == bc.ArgName && r.Problem == "":
			row.Name = dis.Printable(code.Names[code.Version.NameIndex(r.Op, r.Arg)])
		case r.Op == bc.COMPARE_OP:
			row.Name = strings.TrimSuffix(strings.TrimPrefix(row.Shown, "bool("), ")")
		default:
			row.Name = row.Shown
		}
		page.Rows = append(page.Rows, row)
	}
	return page
}

func lookupOf(code *bc.Code, r *dis.Row) []string {
	switch r.Op {
	case bc.LOAD_FAST, bc.LOAD_FAST_CHECK:
		return []string{"local"}
	case bc.LOAD_DEREF:
		if r.Problem == "" && code.Kinds[code.CellBase()+r.Arg]&bc.Free == 0 {
			return []string{"local"}
		}
		return []string{"enclosing"}
	case bc.LOAD_CLASSDEREF, bc.LOAD_FROM_DICT_OR_DEREF:
		return []string{"local", "enclosing"}
	case bc.LOAD_NAME:
		if code.Name != "<module>" {
			return []string{"local", "global", "builtin"}
		}
		fallthrough // a module's locals are its globals
	case bc.LOAD_GLOBAL:
		return []string{"global", "builtin"}
	}
	return nil
}
