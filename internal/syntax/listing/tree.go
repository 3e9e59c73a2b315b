// Package listing prints a source's tokens and its tree, as "python -m tokenize"
// and "python -m ast" do.
package listing

import (
	"bufio"
	"errors"
	"io"
	"math/big"
	"reflect"
	"strconv"

	"github.com/pitu/pitu/internal/numfmt"
	"github.com/pitu/pitu/internal/quote"
	"github.com/pitu/pitu/internal/syntax"
	"github.com/pitu/pitu/internal/syntax/schema"
)

// maxDepth is twenty times what ast.dump manages. The listing of a chain grows
// with the square of its depth.
const maxDepth = 10_000

// TreeOptions are those of ast.dump.
type TreeOptions struct {
	Attributes bool // positions are shown
	Indent     int  // spaces for each level
}

type treePrinter struct {
	*bufio.Writer
	*schema.Schema
	TreeOptions
	tooDeep bool
}

// Tree prints a tree as the parser made it. One that is too deep is cut short, and is an error.
func Tree(w io.Writer, mod *syntax.Module, opts TreeOptions) error {
	p := treePrinter{Writer: bufio.NewWriter(w), Schema: schema.New(), TreeOptions: opts}
	p.node(reflect.ValueOf(mod), 1)
	p.WriteByte('\n')
	if err := p.Flush(); err != nil || !p.tooDeep {
		return err
	}
	return errors.New("the tree is more than 10,000 levels deep")
}

// isShown is false for a field that is None or an empty list.
func isShown(f *schema.Field, v reflect.Value) bool {
	if f.List {
		return v.Len() > 0
	}
	return f.Plain(v) != nil
}

// survey counts the fields and attributes that a node shows, and reports whether
// they all are leaves. It looks at the node's children only if deep is set.
func (p *treePrinter) survey(node reflect.Value, deep bool) (shown int, leaves bool) {
	cls := p.ClassOf(node)
	if leaves = true; p.Attributes && cls.Positioned {
		shown = len(schema.Attributes)
	}
	for i := range cls.Fields {
		f := &cls.Fields[i]
		v := node.Elem().Field(f.Index)
		if !isShown(f, v) {
			continue
		}
		if shown++; f.List {
			leaves = false
		} else if deep && leaves && f.Of != nil && !f.Of.IsEnum {
			inside, _ := p.survey(reflect.ValueOf(v.Interface()), false)
			leaves = inside == 0
		}
	}
	return shown, leaves
}

// startItem starts the nth item between brackets, on a line of its own unless level is 0.
func (p *treePrinter) startItem(n, level int) {
	if n > 0 {
		p.WriteByte(',')
	}
	if level == 0 {
		if n > 0 {
			p.WriteByte(' ')
		}
		return
	}
	p.WriteByte('\n')
	const spaces = "                                "
	for left := level * p.Indent; left > 0; left -= len(spaces) {
		p.WriteString(spaces[:min(left, len(spaces))])
	}
}

func (p *treePrinter) node(node reflect.Value, level int) {
	if p.tooDeep = p.tooDeep || level > maxDepth; p.tooDeep {
		return
	}
	cls, n, itemLevel := p.ClassOf(node), 0, level
	if shown, leaves := p.survey(node, true); leaves && shown <= 3 {
		itemLevel = 0
	}
	p.WriteString(cls.Name)
	p.WriteByte('(')
	label := func(name string) {
		p.startItem(n, itemLevel)
		p.WriteString(name)
		p.WriteByte('=')
		n++
	}
	for i := range cls.Fields {
		f := &cls.Fields[i]
		if v := node.Elem().Field(f.Index); isShown(f, v) {
			label(f.Name)
			if p.field(f, v, level+1); p.tooDeep {
				return
			}
		}
	}
	if p.Attributes && cls.Positioned {
		pos := node.Interface().(syntax.Node).Position()
		for i, part := range schema.Parts(&pos) {
			label(schema.Attributes[i])
			p.Write(strconv.AppendInt(p.AvailableBuffer(), int64(*part), 10))
		}
	}
	p.WriteByte(')')
}

func (p *treePrinter) field(f *schema.Field, v reflect.Value, level int) {
	if !f.List {
		p.value(f.Plain(v), level)
		return
	}
	p.WriteByte('[')
	for i := 0; i < v.Len() && !p.tooDeep; i++ {
		p.startItem(i, level)
		p.value(f.Plain(v.Index(i)), level+1)
	}
	p.WriteByte(']')
}

func (p *treePrinter) value(v any, level int) {
	out := p.AvailableBuffer()
	switch v := v.(type) {
	case nil, syntax.NoneValue:
		out = append(out, "None"...)
	case syntax.EllipsisValue:
		out = append(out, "Ellipsis"...)
	case bool:
		if out = append(out, "False"...); v {
			out = append(out[:0], "True"...)
		}
	case int64:
		out = strconv.AppendInt(out, v, 10)
	case *big.Int:
		out = v.Append(out, 10)
	case float64:
		out = numfmt.AppendRepr(out, v)
	case complex128:
		out = append(out, numfmt.ComplexRepr(v)...)
	case string:
		out = quote.AppendStr(out, v)
	case syntax.BytesValue:
		out = quote.AppendBytes(out, string(v))
	case *schema.Class:
		out = append(append(out, v.Name...), "()"...)
	default:
		p.node(reflect.ValueOf(v), level)
	}
	p.Write(out)
}
