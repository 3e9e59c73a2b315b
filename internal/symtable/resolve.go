package symtable

import "slices"

// Owner returns the scope around s that has a mangled name in a cell for it, or
// nil if s would find the name among the globals.
func (s *Scope) Owner(name string) *Scope {
	for outer := s.Parent; outer != nil && outer.Kind != Module; outer = outer.Parent {
		if outer.Kind == Class {
			if name == "__class__" || name == "__classdict__" {
				return outer
			}
		} else if sym := outer.Lookup(name); sym != nil && !sym.Inlined {
			if sym.Flags&DefGlobal != 0 {
				return nil
			}
			if sym.Flags&DefBound != 0 && sym.Flags&DefNonlocal == 0 {
				return outer
			}
		}
	}
	return nil
}

// resolve is the second pass. It gives each name in s and below its binding, and
// returns the names that they need from the scopes around s.
func (b *builder) resolve(s *Scope) (free []string) {
	for i, name := range s.Names.List {
		sym := &s.Symbols[i]
		if sym.Binding = b.binding(s, name, sym); sym.Binding == Free {
			free = append(free, name)
		}
	}
	var wanted Names // by the scopes within
	children := s.Children
	for _, child := range children {
		needs := b.resolve(child)
		if child.Comprehension() != nil && !child.Generator && !s.SeesClass && b.Minor >= 12 {
			needs = b.inline(s, child, needs)
		}
		for _, name := range needs {
			wanted.Add(name)
		}
	}
	if len(s.Inlines) > 0 {
		s.Children = nil
		for _, child := range children {
			if child.Inlined {
				s.Children = append(s.Children, child.Children...)
			} else {
				s.Children = append(s.Children, child)
			}
		}
	}
	for _, name := range wanted.List {
		if !b.supply(s, name) {
			free = append(free, name)
		}
	}
	if s.FunctionLike() && len(s.Inlines) > 0 {
		for i := range s.Symbols {
			if sym := &s.Symbols[i]; sym.Binding == Local && sym.Flags&DefCompCell != 0 {
				sym.Binding = Cell
			}
		}
	}
	return free
}

func (b *builder) binding(s *Scope, name string, sym *Symbol) Binding {
	switch flags := sym.Flags; {
	case flags&DefGlobal != 0:
		if flags&DefNonlocal != 0 {
			b.fail(sym.Declarer, "name '%s' is nonlocal and global", name)
		}
		return GlobalExplicit
	case flags&DefNonlocal != 0:
		b.checkNonlocal(s, name, sym)
		return Free
	case flags&DefBound != 0:
		return Local
	}
	if s.SeesClass {
		class := s.Parent
		for class.Kind != Class {
			class = class.Parent
		}
		// A name that the class binds falls back on the globals, as it does there.
		if flags := class.FlagsOf(name); flags&DefGlobal != 0 {
			return GlobalExplicit
		} else if flags&DefBound != 0 && flags&DefNonlocal == 0 {
			return GlobalImplicit
		}
	}
	if s.Owner(name) != nil {
		return Free
	}
	return GlobalImplicit
}

func (b *builder) checkNonlocal(s *Scope, name string, sym *Symbol) {
	if s.Kind == Module {
		b.fail(sym.Declarer, "nonlocal declaration not allowed at module level")
		return
	}
	if s.Owner(name) == nil {
		b.fail(sym.Declarer, "no binding for nonlocal '%s' found", name)
		return
	}
	for outer := s.Parent; outer != nil; outer = outer.Parent {
		if flags := outer.FlagsOf(name); flags&DefTypeParam != 0 {
			b.fail(sym.Declarer, "nonlocal binding not allowed for type parameter '%s'", name)
		} else if flags&DefBound != 0 && flags&DefNonlocal == 0 {
			return
		}
	}
}

// supply reports whether s itself has a cell for a name that an inner scope
// wants. If not, s is made to pass it along.
func (b *builder) supply(s *Scope, name string) bool {
	switch sym := s.Lookup(name); {
	case s.Kind == Class && name == "__class__":
		s.NeedsClassCell = true
		return true
	case s.Kind == Class && name == "__classdict__":
		s.NeedsDictCell = true
		return true
	case sym == nil:
		s.add(name).Binding = Free
	case sym.Binding == Local && s.FunctionLike():
		sym.Binding = Cell
		return true
	case s.Kind == Class || s.SeesClass:
		sym.Flags |= DefFreeClass
	}
	return false
}

// inline moves a comprehension's names into s, whose frame it will run in. It
// returns those of the names it needs that must still be cells.
func (b *builder) inline(s, comp *Scope, needs []string) []string {
	comp.Inlined = true
	s.Inlines = append(s.Inlines, comp)
	var met Names
	for i, name := range comp.Names.List {
		inner := &comp.Symbols[i]
		if inner.Flags&DefParam != 0 {
			continue
		}
		if inner.Binding == Free && s.Kind == Class && name == "__class__" && b.Minor >= 13 {
			inner.Binding = GlobalImplicit // the class does not exist yet
			met.Add(name)
		}
		outer := s.Lookup(name)
		if outer == nil {
			outer = s.add(name)
			*outer = *inner
			outer.Inlined = true
		} else if outer.Flags&DefBound != 0 && s.Kind != Class && inner.Binding == Free &&
			!slices.ContainsFunc(comp.Children, func(child *Scope) bool { return child.BindingOf(name) == Free }) {
			met.Add(name)
		}
		if inner.Binding == Cell || inner.Flags&DefCompCell != 0 {
			outer.Flags |= DefCompCell
		}
	}
	return slices.DeleteFunc(needs, func(name string) bool { return met.Index(name) >= 0 })
}
