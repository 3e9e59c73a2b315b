package interp

// Caches point into dicts and classes, and so could keep any amount of dead data from a limit on memory.

import (
	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/jit"
	"github.com/pitu/pitu/internal/object"
)

// noGlobal is nil, which sends a cached instruction the long way. It is never written to.
var noGlobal object.Value

// ClearCaches implements [object.Engine].
func (Engine) ClearCaches(code *object.Code, visit func(object.Value)) {
	code.Run.Spare = nil
	for _, form := range code.Run.Forms.(*forms).all {
		for i := range form.Instrs {
			switch pc := &form.Instrs[i]; pc.Op {
			case ir.CachedGlobal, ir.CachedStoreGlobal:
				ir.SetRef(pc, &noGlobal)
			case ir.InlineAttr, ir.CachedAttr, ir.CachedMethod, ir.InlineStore, ir.InlineAdd, ir.CachedStore:
				site := ir.Ref[attrSite](pc)
				*site, pc.K = attrSite{name: site.name}, -1 // object.NoStamp
			case ir.LoadSuper:
				if site := ir.Ref[superSite](pc); pc.K != 0 {
					*site = superSite{name: site.name}
				}
			}
		}
		jit.VisitHeld(form, visit)
	}
}

// DropMachineCode implements [object.Engine].
func (Engine) DropMachineCode(code *object.Code) {
	for _, form := range code.Run.Forms.(*forms).all {
		jit.Drop(form)
	}
}
