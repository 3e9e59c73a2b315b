package bytecode

// VarNames returns co_varnames.
func (c *Code) VarNames() []string { return c.variables(Local) }

// CellVars returns co_cellvars.
func (c *Code) CellVars() []string { return c.variables(Cell) }

// FreeVars returns co_freevars.
func (c *Code) FreeVars() []string { return c.variables(Free) }

func (c *Code) variables(kind Kind) []string {
	names := make([]string, 0, c.Count(kind))
	for i, k := range c.Kinds {
		if k&kind != 0 {
			names = append(names, c.Locals[i])
		}
	}
	return names
}

// Count returns how many variables are of a kind. Count(Local) is co_nlocals.
func (c *Code) Count(kind Kind) int {
	n := 0
	for _, k := range c.Kinds {
		if k&kind != 0 {
			n++
		}
	}
	return n
}

// CellBase returns what to add to an argument of kind ArgFree to get an index
// into Locals. Before 3.11 such arguments count from the first cell.
func (c *Code) CellBase() int {
	if c.Version >= V311 {
		return 0
	}
	return c.Count(Local)
}

// Parameters returns how many of Locals a call fills, *args and **kwargs included.
func (c *Code) Parameters() int {
	n := c.ArgCount + c.KwOnlyArgCount
	if c.Flags&VarArgs != 0 {
		n++
	}
	if c.Flags&VarKeywords != 0 {
		n++
	}
	return n
}
