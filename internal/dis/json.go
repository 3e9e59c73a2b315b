package dis

import (
	"encoding/hex"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/marshal"
)

type jsonFile struct {
	Python string      `json:"python"`
	Magic  uint16      `json:"magic"`
	Header *jsonHeader `json:"header"`
	Code   []jsonUnit  `json:"code"`
}

type jsonHeader struct {
	ModTime     *uint32 `json:"mtime,omitzero"`
	SourceSize  *uint32 `json:"source_size,omitzero"`
	SourceHash  string  `json:"source_hash,omitzero"`
	CheckSource *bool   `json:"check_source,omitzero"`
}

type jsonCode struct {
	Name            string        `json:"name"`
	QualName        string        `json:"qualname"`
	Depth           int           `json:"depth"`
	Filename        string        `json:"filename"`
	FirstLine       int           `json:"firstlineno"`
	ArgCount        int           `json:"argcount"`
	PosOnlyArgCount int           `json:"posonlyargcount"`
	KwOnlyArgCount  int           `json:"kwonlyargcount"`
	StackSize       int           `json:"stacksize"`
	Flags           uint32        `json:"flags"`
	FlagNames       []string      `json:"flag_names"`
	Consts          []string      `json:"consts"`
	Names           []string      `json:"names"`
	VarNames        []string      `json:"varnames"`
	CellVars        []string      `json:"cellvars"`
	FreeVars        []string      `json:"freevars"`
	Instructions    []jsonRow     `json:"instructions"`
	Handlers        []jsonHandler `json:"exception_table"`
}

type jsonRow struct {
	Offset       int    `json:"offset"`
	Opcode       byte   `json:"opcode"`
	OpName       string `json:"opname"`
	Arg          *int   `json:"arg"`
	ArgRepr      string `json:"argrepr"`
	StartsLine   bool   `json:"starts_line"`
	Line         *int32 `json:"line"`
	EndLine      *int32 `json:"end_line"`
	Col          *int32 `json:"col"`
	EndCol       *int32 `json:"end_col"`
	JumpTarget   *int   `json:"jump_target"`
	IsJumpTarget bool   `json:"is_jump_target"`
	Problem      string `json:"problem,omitzero"`
}

type jsonHandler struct {
	Start  int  `json:"start"`
	End    int  `json:"end"`
	Target int  `json:"target"`
	Depth  int  `json:"depth"`
	Lasti  bool `json:"lasti"`
}

// PrintJSON writes units, of which there must be one at least, as one line of
// JSON. header may be nil.
func PrintJSON(w io.Writer, header *marshal.Header, units []Unit) error {
	v := units[0].Code.Version
	file := jsonFile{Python: v.String(), Magic: v.Magic()}
	switch {
	case header == nil:
	case header.HashBased:
		file.Header = &jsonHeader{SourceHash: hex.EncodeToString(header.Hash[:]), CheckSource: &header.CheckSource}
	default:
		file.Header = &jsonHeader{ModTime: &header.ModTime, SourceSize: orNull(&header.SourceSize, v != bytecode.V27)}
	}
	for _, u := range units {
		file.Code = append(file.Code, jsonUnit(u))
	}
	return json.MarshalEncode(jsontext.NewEncoder(w, jsontext.AllowInvalidUTF8(true)), file)
}

// A jsonUnit is listed only as it is written, so that a large file is never in memory whole.
type jsonUnit Unit

func (u jsonUnit) MarshalJSONTo(out *jsontext.Encoder) error {
	return json.MarshalEncode(out, codeAsJSON(Unit(u)))
}

func codeAsJSON(u Unit) jsonCode {
	c, l := u.Code, Disassemble(u.Code)
	j := jsonCode{
		Name: Printable(c.Name), QualName: Printable(u.QualName), Depth: u.Depth,
		Filename: Printable(c.Filename), FirstLine: c.FirstLine,
		ArgCount: c.ArgCount, PosOnlyArgCount: c.PosOnlyArgCount, KwOnlyArgCount: c.KwOnlyArgCount,
		StackSize: c.StackSize, Flags: uint32(c.Flags), FlagNames: flagNames(c.Flags),
		Consts: constReprs(c), Names: allPrintable(c.Names),
		VarNames: allPrintable(c.VarNames()), CellVars: allPrintable(c.CellVars()), FreeVars: allPrintable(c.FreeVars()),
		Instructions: make([]jsonRow, len(l.Rows)), Handlers: make([]jsonHandler, len(l.Handlers)),
	}
	for i := range l.Rows {
		r := &l.Rows[i]
		j.Instructions[i] = jsonRow{
			Offset: r.Offset, Opcode: r.Opcode, OpName: r.OpName(), Arg: orNull(&r.Arg, r.HasArg), ArgRepr: r.ArgRepr,
			StartsLine: r.StartsLine, Line: known(&r.Position.Line), EndLine: known(&r.Position.EndLine),
			Col: known(&r.Position.Col), EndCol: known(&r.Position.EndCol),
			JumpTarget: orNull(&r.Target, r.Target != bytecode.NoTarget), IsJumpTarget: r.Label != 0, Problem: r.Problem,
		}
	}
	for i, h := range l.Handlers {
		j.Handlers[i] = jsonHandler(h)
	}
	return j
}

func orNull[T any](value *T, present bool) *T {
	if present {
		return value
	}
	return nil
}

func known(n *int32) *int32 { return orNull(n, *n >= 0) }

func allPrintable(names []string) []string {
	safe := make([]string, len(names))
	for i, name := range names {
		safe[i] = Printable(name)
	}
	return safe
}
