// Package contextvars is the module _contextvars: variables whose values belong to a context.
package contextvars

import "github.com/pitu/pitu/internal/object"

// setUp offers variables that have a value of their own in each thread or task.
//
//py:module Module _contextvars
func setUp(t *object.Thread, m *object.Module) error {
	m.AddTypes(t, ContextType, VariableType, TokenType)
	return nil
}

// Context maps context variables to their values.
//
//py:type ContextType _contextvars.Context weak mapping unhashable
type Context struct {
	object.Header
	values
	entered bool
}

//py:def Context.__new__(*args, **kwargs)
func newContext(t *object.Thread, cls *object.Type, args []object.Value, kw object.Kwargs) (*Context, error) {
	if len(args) > 0 || kw.Len() > 0 {
		return nil, t.Raise(object.TypeError, "Context() does not accept any arguments")
	}
	c := object.New[Context](t, cls)
	c.dict = t.NewDict()
	return c, nil
}

// current returns the context that the thread runs in.
func current(t *object.Thread) *Context {
	if t.Context.IsNil() {
		c := object.New[Context](t, ContextType)
		c.dict, c.entered, t.Context = t.NewDict(), true, c.Value()
	}
	return object.Cast[Context](t.Context)
}

// CopyCurrent returns a copy of the context that the thread runs in.
//
//py:def copy_context()
func CopyCurrent(t *object.Thread) *Context { return current(t).copy(t) }

// copy returns a context with the same values.
//
//py:def Context.copy()
func (c *Context) copy(t *object.Thread) *Context {
	twin := object.New[Context](t, ContextType)
	twin.values = c.clone()
	return twin
}

// Run calls its first argument with the rest, in this context.
//
//py:def Context.run(*args, **kwargs)
func (c *Context) Run(t *object.Thread, args []object.Value, kw object.Kwargs) (object.Value, error) {
	if len(args) == 0 {
		return object.Value{}, t.Raise(object.TypeError, "run() missing 1 required positional argument")
	}
	if c.entered {
		return object.Value{}, t.RaiseAbout(object.RuntimeError, "cannot enter context: %s is already entered", c.Value())
	}
	outer := t.Context
	defer t.Unpin(t.Pin(outer))
	c.entered, t.Context = true, c.Value()
	result, err := t.CallKw(args[0], args[1:], kw)
	c.entered, t.Context = false, outer
	return result, err
}

// get returns the value of a variable in this context, or default.
//
//py:def Context.get(key, default=None, /)
func (c *Context) get(t *object.Thread, key, fallback object.Value) (object.Value, error) {
	if key.Type() != VariableType {
		return object.Value{}, t.RaiseAbout(object.TypeError, "a ContextVar key was expected, got %s", key)
	}
	if v := c.find(t, object.Cast[variable](key)); !v.IsNil() {
		return v, nil
	}
	return fallback, nil
}

//py:def Context.__getitem__(key, /)
func (c *Context) getItem(t *object.Thread, key object.Value) (object.Value, error) {
	v, err := c.get(t, key, object.Value{})
	if v.IsNil() && err == nil {
		err = t.RaiseKeyError(key)
	}
	return v, err
}

//py:def Context.__contains__(key, /)
func (c *Context) contains(t *object.Thread, key object.Value) (bool, error) {
	v, err := c.get(t, key, object.Value{})
	return !v.IsNil(), err
}

//py:def Context.__len__()
func (c *Context) length(t *object.Thread) int { return c.frozen(t).Len() }

//py:def Context.__iter__()
func (c *Context) iter(t *object.Thread) object.Value {
	return c.frozen(t).Iterator(t, object.DictKeys, false).Value()
}

// keys returns the variables that have a value.
//
//py:def Context.keys()
func (c *Context) keys(t *object.Thread) object.Value {
	return c.frozen(t).View(t, object.DictKeysType, object.DictKeys).Value()
}

// allValues returns the values of the variables.
//
//py:def Context.values()
func (c *Context) allValues(t *object.Thread) object.Value {
	return c.frozen(t).View(t, object.DictValuesType, object.DictValues).Value()
}

// items returns the (variable, value) pairs.
//
//py:def Context.items()
func (c *Context) items(t *object.Thread) object.Value {
	return c.frozen(t).View(t, object.DictItemsType, object.DictItems).Value()
}

//py:def Context.__eq__(value, /)
func (c *Context) eq(t *object.Thread, v object.Value) (object.Value, error) {
	other, ok := object.As[Context](v, ContextType)
	if !ok {
		return object.NotImplemented, nil
	}
	same, err := c.frozen(t).Equal(t, other.frozen(t))
	return object.Bool(same), err
}

// variable has a value of its own in each context.
//
//py:type VariableType _contextvars.ContextVar generic
type variable struct {
	object.Header
	//py:field ContextVar.name
	name     object.Value
	fallback object.Value // may be nil
}

//py:def ContextVar.__new__(name, /, *, default=?)
func newVariable(t *object.Thread, cls *object.Type, name, fallback object.Value) (*variable, error) {
	if name.Shape().Kind != object.KindStr {
		return nil, t.Raise(object.TypeError, "context variable name must be a str")
	}
	v := object.New[variable](t, cls)
	v.name, v.fallback = name, fallback
	_, err := t.Hash(name)
	return v, err
}

// get returns the value in the current context, or else default, or else the
// variable's own default. With none of them it raises LookupError.
//
//py:def ContextVar.get(default=?, /)
func (v *variable) get(t *object.Thread, fallback object.Value) (object.Value, error) {
	switch value := current(t).find(t, v); {
	case !value.IsNil():
		return value, nil
	case !fallback.IsNil():
		return fallback, nil
	case !v.fallback.IsNil():
		return v.fallback, nil
	}
	return fallback, t.RaiseArgs(object.LookupError, v.Value())
}

// set gives the variable a value in the current context, and returns a token for reset.
//
//py:def ContextVar.set(value, /)
func (v *variable) set(t *object.Thread, value object.Value) *token {
	undo := object.New[token](t, TokenType)
	undo.context, undo.variable = current(t), v
	undo.old = undo.context.store(t, v, value)
	return undo
}

// reset undoes the set that returned the token.
//
//py:def ContextVar.reset(token, /)
func (v *variable) reset(t *object.Thread, arg object.Value) error {
	undo, ok := object.As[token](arg, TokenType)
	switch {
	case !ok:
		return t.RaiseAbout(object.TypeError, "expected an instance of Token, got %s", arg)
	case undo.used:
		return t.RaiseAbout(object.RuntimeError, "%s has already been used once", arg)
	case undo.variable != v:
		return t.RaiseAbout(object.ValueError, "%s was created by a different ContextVar", arg)
	case undo.context != current(t):
		return t.RaiseAbout(object.ValueError, "%s was created in a different Context", arg)
	}
	undo.used = true
	undo.context.store(t, v, undo.old)
	return nil
}

//py:def ContextVar.__repr__()
func (v *variable) repr(t *object.Thread) (object.Value, error) {
	text, err := t.AppendRepr([]byte("name="), v.name)
	if err == nil && !v.fallback.IsNil() {
		text, err = t.AppendRepr(append(text, " default="...), v.fallback)
	}
	return t.Sprintf("<ContextVar %s at %#x>", text, v.Value().ID()), err
}

// token lets ContextVar.reset undo one change.
//
//py:type TokenType _contextvars.Token unhashable generic
type token struct {
	object.Header
	context *Context
	//py:field Token.var
	variable *variable
	old      object.Value // nil if the variable had no value
	used     bool
}

//py:def Token.__new__(*args, **kwargs)
func newToken(t *object.Thread, _ *object.Type, _ []object.Value, _ object.Kwargs) error {
	return t.Raise(object.RuntimeError, "Tokens can only be created by ContextVars")
}

// oldValue is what the variable had before, or Token.MISSING.
//
//py:get Token.old_value
func (k *token) oldValue(t *object.Thread) object.Value {
	if k.old.IsNil() {
		return t.Lookup(TokenType, t.Intern("MISSING"))
	}
	return k.old
}

//py:def Token.__repr__()
func (k *token) repr(t *object.Thread) (object.Value, error) {
	text := "var="
	if k.used {
		text = "used var="
	}
	full, err := t.AppendRepr([]byte(text), k.variable.Value())
	return t.Sprintf("<Token %s at %#x>", full, k.Value().ID()), err
}

// missing stands for no value in a token.
//
//py:type MissingType Token.MISSING
type missing struct{ object.Header }

//py:const Token.MISSING
func newMissing(t *object.Thread) object.Value { return object.New[missing](t, MissingType).Value() }

//py:def MISSING.__repr__()
func (*missing) repr() string { return "<Token.MISSING>" }

// Variable is a context variable that belongs to a built-in module.
type Variable struct{ v *variable }

// NewVariable returns a variable with no default.
func NewVariable(t *object.Thread, name string) *Variable {
	v, _ := newVariable(t, VariableType, t.NewStr(name).Value(), object.Value{}) // any str will do
	return &Variable{v}
}

// Get returns the value in the current context, or nil.
func (v *Variable) Get(t *object.Thread) object.Value {
	return current(t).find(t, v.v)
}

// Set gives the variable a value in the current context.
func (v *Variable) Set(t *object.Thread, value object.Value) {
	current(t).store(t, v.v, value)
}
