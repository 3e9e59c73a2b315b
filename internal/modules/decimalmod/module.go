// Package decimalmod is module _decimal: the objects of module decimal, over package decimal.
package decimalmod

import (
	"slices"

	"github.com/pitu/pitu/internal/decimal"
	"github.com/pitu/pitu/internal/modules/contextvars"
	"github.com/pitu/pitu/internal/object"
)

// state is what the module keeps for an interpreter.
type state struct {
	machine    decimal.Machine
	variable   *contextvars.Variable // holds the current context
	templates  [3]*Context           // DefaultContext, BasicContext, ExtendedContext
	base       *object.Type
	conditions [len(conditionNames)]*object.Type
	tupleType  object.Value
	signalDict *object.Type
	rational   object.Value
	format     struct { // the latest
		spec string
		decimal.Format
	}
}

// conditionNames is in the order of their bits. The first signalCount are signals.
var conditionNames = [...]string{
	"InvalidOperation", "FloatOperation", "DivisionByZero", "Overflow", "Underflow", "Subnormal", "Inexact", "Rounded",
	"Clamped", "ConversionSyntax", "DivisionImpossible", "DivisionUndefined", "InvalidContext",
}

const signalCount = 9

var roundingNames = [...]string{
	"ROUND_UP", "ROUND_DOWN", "ROUND_CEILING", "ROUND_FLOOR", "ROUND_HALF_UP", "ROUND_HALF_DOWN", "ROUND_HALF_EVEN", "ROUND_05UP",
}

// initModule offers decimal arithmetic, to any precision.
//
//py:module Module _decimal
func initModule(t *object.Thread, m *object.Module) error {
	s := object.State[state](t)
	if s.rational.IsNil() {
		if err := s.start(t); err != nil {
			return err
		}
	}
	m.AddTypes(t, DecimalType, ContextType, s.base)
	m.AddTypes(t, s.conditions[:]...)
	m.Set(t, "DecimalTuple", s.tupleType)
	for i, name := range [...]string{"DefaultContext", "BasicContext", "ExtendedContext"} {
		m.Set(t, name, s.templates[i].Value())
	}
	for _, name := range roundingNames {
		m.Set(t, name, t.Intern(name).Value())
	}
	m.Set(t, "HAVE_CONTEXTVAR", object.True)
	m.Set(t, "HAVE_THREADS", object.True)
	m.Set(t, "MAX_PREC", object.Int(int64(decimal.MaxPrec)))
	m.Set(t, "MAX_EMAX", object.Int(int64(decimal.MaxEmax)))
	m.Set(t, "MIN_EMIN", object.Int(int64(decimal.MinEmin)))
	m.Set(t, "MIN_ETINY", object.Int(int64(decimal.MinEtiny)))
	m.SetStr(t, "__version__", "1.70")
	m.SetStr(t, "__libmpdec_version__", "2.5.1") // whose results ours follow
	return nil
}

func (s *state) start(t *object.Thread) (err error) {
	s.variable = contextvars.NewVariable(t, "current_context")
	const usual = decimal.InvalidOperation | decimal.DivisionByZero | decimal.Overflow
	for i, traps := range [...]decimal.Condition{usual, usual | decimal.Underflow | decimal.Clamped, 0} {
		c := object.New[Context](t, ContextType)
		c.Context = decimal.Context{Machine: &s.machine, Prec: 9, Emin: -999999, Emax: 999999, Rounding: decimal.HalfEven}
		c.state, c.traps, c.capitals, s.templates[i] = s, traps, true, c
	}
	s.templates[0].Prec, s.templates[1].Rounding = 28, decimal.HalfUp
	if err := s.defineExceptions(t); err != nil {
		return err
	}
	namedTuple, err := t.ImportFrom("collections", "namedtuple")
	if err != nil {
		return err
	}
	module := object.Kwargs{Names: t.NewTuple(t.Intern("module").Value()), Values: []object.Value{t.Intern("decimal").Value()}}
	if s.tupleType, err = t.CallKw(namedTuple, []object.Value{t.NewStr("DecimalTuple").Value(), t.NewStr("sign digits exponent").Value()}, module); err != nil {
		return err
	}
	number, err := t.ImportFrom("numbers", "Number")
	if err == nil {
		_, err = t.CallMethod(number, t.Intern("register"), DecimalType.Value())
	}
	if err == nil {
		s.rational, err = t.ImportFrom("numbers", "Rational")
	}
	return err
}

func (s *state) defineExceptions(t *object.Thread) (err error) {
	s.base, err = t.NewClass("decimal.DecimalException", nil, object.ArithmeticError)
	c := &s.conditions
	define := func(i int, bases ...*object.Type) {
		if err == nil {
			c[i], err = t.NewClass("decimal."+conditionNames[i], nil, bases...)
		}
	}
	const invalid, float, byZero, overflow, underflow, subnormal, inexact, rounded, clamped = 0, 1, 2, 3, 4, 5, 6, 7, 8
	const syntax, impossible, undefined, badContext = 9, 10, 11, 12
	for _, i := range [...]int{invalid, subnormal, inexact, rounded, clamped} {
		define(i, s.base)
	}
	define(float, s.base, object.TypeError)
	define(byZero, s.base, object.ZeroDivisionError)
	define(overflow, c[inexact], c[rounded])
	define(underflow, c[inexact], c[rounded], c[subnormal])
	for _, i := range [...]int{syntax, impossible, badContext} {
		define(i, c[invalid])
	}
	define(undefined, c[invalid], object.ZeroDivisionError)
	return err
}

// machineOf returns the machine, ready for an operation that needs no context.
func machineOf(t *object.Thread) *decimal.Machine {
	m := &object.State[state](t).machine
	m.Host, m.Err = t, nil
	return m
}

// current returns the context of this thread or task.
//
//py:def getcontext()
func current(t *object.Thread) (*Context, error) {
	s := object.State[state](t)
	v := s.variable.Get(t).OrNone()
	if v.Type() == ContextType || v.IsInstance(ContextType) {
		return object.Cast[Context](v), nil
	}
	c := s.templates[0].copy(t)
	c.flags = 0
	s.variable.Set(t, c.Value())
	return c, nil
}

// setCurrent makes a context that of this thread or task.
//
//py:def setcontext(c, /)
func setCurrent(t *object.Thread, v object.Value) error {
	c, ok := object.As[Context](v, ContextType)
	if !ok {
		return t.Raise(object.TypeError, "argument must be a context")
	}
	if slices.Contains(c.state.templates[:], c) {
		c = c.copy(t)
		c.flags = 0
	}
	c.state.variable.Set(t, c.Value())
	return nil
}

// contextOr returns the context that was passed, or the current one for None.
func contextOr(t *object.Thread, v object.Value) (*Context, error) {
	if v.IsNone() {
		return current(t)
	} else if c, ok := object.As[Context](v, ContextType); ok {
		return c, nil
	}
	return nil, t.Raise(object.TypeError, "optional argument must be a context")
}

// A manager makes a context the current one for the length of a with statement.
//
//py:type managerType decimal.ContextManager
type manager struct {
	object.Header
	inner, outer *Context
}

// localContext returns a manager that makes a changed copy of a context, by default of the current one, current.
//
//py:def localcontext(ctx=None, *, prec=None, rounding=None, Emin=None, Emax=None, capitals=None, clamp=None, flags=None, traps=None)
func localContext(t *object.Thread, v, prec, rounding, emin, emax, capitals, clamp, flags, traps object.Value) (*manager, error) {
	base, err := contextOr(t, v)
	if err != nil {
		return nil, err
	}
	m := object.New[manager](t, managerType)
	if m.outer, err = current(t); err != nil {
		return nil, err
	}
	m.inner = base.copy(t)
	return m, m.inner.init(t, prec, rounding, emin, emax, capitals, clamp, flags, traps)
}

//py:def ContextManager.__enter__()
func (m *manager) enter(t *object.Thread) (*Context, error) {
	return m.inner, setCurrent(t, m.inner.Value())
}

//py:def ContextManager.__exit__(*args)
func (m *manager) exit(t *object.Thread, _ []object.Value) error {
	return setCurrent(t, m.outer.Value())
}
