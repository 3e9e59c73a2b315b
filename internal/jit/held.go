package jit

import (
	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/object"
)

// VisitHeld visits the objects that a form's profile and machine code keep alive.
func VisitHeld(form *ir.Form, visit func(object.Value)) {
	if p := profileOf(form); p != nil {
		p.visitSeen(visit)
		for _, kept := range p.kept {
			switch kept := kept.(type) {
			case interface{ Value() object.Value }:
				visit(kept.Value())
			case *object.Shape:
				visit(kept.Type.Value())
			case *exit:
				visit(kept.in.form.Code.Value())
			}
		}
	}
}

func (p *profile) visitSeen(visit func(object.Value)) {
	visit(object.OrNone(p.globals))
	visit(object.OrNone(p.builtins))
	for i := range p.seen {
		f := &p.seen[i]
		for _, shapes := range f.operands {
			for _, shape := range shapes {
				visit(shape.Type.Value())
			}
		}
		for _, a := range f.accesses {
			visit(a.shape.Type.Value())
			if visit(object.OrNone(a.class)); a.Ref != nil {
				visit(*a.Ref)
			}
		}
		if call := f.call; call != nil {
			if call.shape != nil {
				visit(call.shape.Type.Value())
			}
			visit(object.OrNone(call.class))
			visit(object.OrNone(call.code))
			visit(object.OrNone(call.kwDefaults))
			visit(call.classes)
		}
	}
}

// Drop discards a form's profile and machine code.
func Drop(form *ir.Form) {
	if p := profileOf(form); p != nil {
		p.dropEntries()
		form.Profile = nil
	}
}
