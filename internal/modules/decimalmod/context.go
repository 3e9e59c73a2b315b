package decimalmod

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/decimal"
	"github.com/pitu/pitu/internal/object"
)

// Context is the precision, the rounding and the limits for arithmetic, with a flag and a trap for each signal.
//
//py:type ContextType decimal.Context subclass
type Context struct {
	object.Header
	decimal.Context
	state        *state
	flags, traps decimal.Condition
	capitals     bool
	views        [2]*signals // of flags and traps, once they were asked for
}

// begin readies the context for one operation, which end or result follows.
func (c *Context) begin(t *object.Thread) *decimal.Context {
	if host, _ := c.Host.(*object.Thread); host != t || c.Err != nil {
		c.Host, c.Err = t, nil
	}
	c.Status = 0
	return &c.Context
}

func (c *Context) end(t *object.Thread) error {
	if c.Err != nil || c.Status == 0 {
		return c.Err
	}
	return c.signal(t, c.Status)
}

func (c *Context) result(t *object.Thread, x decimal.Number) (object.Value, error) {
	if err := c.end(t); err != nil {
		return object.Value{}, err
	}
	return newDecimal(t, DecimalType, x).Value(), nil
}

// signal sets the flags of some conditions, and raises the gravest that is trapped.
func (c *Context) signal(t *object.Thread, conditions decimal.Condition) error {
	raised := conditions % (1 << signalCount)
	if raised != conditions {
		raised |= decimal.InvalidOperation
	}
	if c.flags |= raised; raised&c.traps == 0 {
		return nil
	}
	// The exception lists what happened, with the kinds of invalid operation first.
	const invalid = decimal.InvalidOperation | decimal.ConversionSyntax | decimal.DivisionImpossible | decimal.DivisionUndefined
	var kinds decimal.Condition
	if c.traps&decimal.InvalidOperation != 0 {
		kinds = conditions & invalid
	}
	list := c.classes(t, kinds)
	list.Items = append(list.Items, c.classes(t, raised&c.traps&^invalid).Items...)
	return t.RaiseArgs(c.state.conditions[bits.TrailingZeros16(uint16(raised&c.traps))], list.Value())
}

func (c *Context) classes(t *object.Thread, set decimal.Condition) *object.List {
	list := t.NewList()
	for i, class := range c.state.conditions {
		if set>>i&1 != 0 {
			list.Items = append(list.Items, class.Value())
		}
	}
	return list
}

func (c *Context) copyAs(t *object.Thread, cls *object.Type) *Context {
	twin := object.New[Context](t, cls)
	twin.Context, twin.state, twin.flags, twin.traps, twin.capitals = c.Context, c.state, c.flags, c.traps, c.capitals
	return twin
}

// copy returns a context with the same settings and flags.
//
//py:def Context.copy()
//py:def Context.__copy__()
func (c *Context) copy(t *object.Thread) *Context { return c.copyAs(t, ContextType) }

//py:def Context.__new__(*args, **kwargs)
func newContext(t *object.Thread, cls *object.Type, _ []object.Value, _ object.Kwargs) *Context {
	return object.State[state](t).templates[0].copyAs(t, cls)
}

//py:def Context.__init__(prec=None, rounding=None, Emin=None, Emax=None, capitals=None, clamp=None, flags=None, traps=None)
func (c *Context) init(t *object.Thread, prec, rounding, emin, emax, capitals, clamp, flags, traps object.Value) (err error) {
	setters := [...]func(*object.Thread, object.Value) error{c.setPrec, c.setRounding, c.setEmin, c.setEmax, c.setCapitals, c.setClamp}
	for i, v := range [...]object.Value{prec, rounding, emin, emax, capitals, clamp} {
		if err == nil && !v.IsNone() {
			err = setters[i](t, v)
		}
	}
	for i, v := range [...]object.Value{flags, traps} {
		set := [...]*decimal.Condition{&c.flags, &c.traps}[i]
		if list, ok := object.AsList(v); ok && err == nil {
			*set = 0
			for _, item := range list.Items {
				bit, err := c.state.signalOf(t, item)
				if *set |= bit; err != nil {
					return err
				}
			}
		} else if err == nil && !v.IsNone() {
			err = c.assignSignals(t, set, v)
		}
	}
	return err
}

func undeletable(t *object.Thread) error {
	return t.Raise(object.AttributeError, "context attributes cannot be deleted")
}

func setBounded(t *object.Thread, field *int64, v object.Value, low, high int64, complaint string) error {
	if v.IsNil() {
		return undeletable(t)
	} else if !v.IsInstance(object.IntType) {
		return t.Raise(object.TypeError, "an integer is required")
	}
	n, err := t.ToInt64(v)
	if err == nil && (n < low || n > high) {
		return t.Raise(object.ValueError, "%s", complaint)
	} else if err == nil {
		*field = n
	}
	return err
}

func setSwitch(t *object.Thread, field *bool, v object.Value, name string) error {
	n := object.Bool(*field).Int()
	err := setBounded(t, &n, v, 0, 1, "valid values for "+name+" are 0 or 1")
	*field = n != 0
	return err
}

//py:get Context.prec
func (c *Context) getPrec() int64 { return c.Prec }

//py:set Context.prec
func (c *Context) setPrec(t *object.Thread, v object.Value) error {
	return setBounded(t, &c.Prec, v, 1, decimal.MaxPrec, "valid range for prec is [1, MAX_PREC]")
}

//py:get Context.Emin
func (c *Context) getEmin() int64 { return c.Emin }

//py:set Context.Emin
func (c *Context) setEmin(t *object.Thread, v object.Value) error {
	return setBounded(t, &c.Emin, v, decimal.MinEmin, 0, "valid range for Emin is [MIN_EMIN, 0]")
}

//py:get Context.Emax
func (c *Context) getEmax() int64 { return c.Emax }

//py:set Context.Emax
func (c *Context) setEmax(t *object.Thread, v object.Value) error {
	return setBounded(t, &c.Emax, v, 0, decimal.MaxEmax, "valid range for Emax is [0, MAX_EMAX]")
}

//py:get Context.capitals
func (c *Context) getCapitals() int64 { return object.Bool(c.capitals).Int() }

//py:set Context.capitals
func (c *Context) setCapitals(t *object.Thread, v object.Value) error {
	return setSwitch(t, &c.capitals, v, "capitals")
}

//py:get Context.clamp
func (c *Context) getClamp() int64 { return object.Bool(c.Clamp).Int() }

//py:set Context.clamp
func (c *Context) setClamp(t *object.Thread, v object.Value) error {
	return setSwitch(t, &c.Clamp, v, "clamp")
}

//py:get Context.rounding
func (c *Context) getRounding(t *object.Thread) *object.Str {
	return t.Intern(roundingNames[c.Rounding])
}

//py:set Context.rounding
func (c *Context) setRounding(t *object.Thread, v object.Value) error {
	return readRounding(t, &c.Rounding, v)
}

func readRounding(t *object.Thread, rounding *decimal.Rounding, v object.Value) error {
	if v.IsNil() {
		return undeletable(t)
	} else if name, ok := object.AsStr(v); ok {
		if i := slices.Index(roundingNames[:], name.String()); i >= 0 {
			*rounding = decimal.Rounding(i)
			return nil
		}
	}
	return t.Raise(object.TypeError, "valid values for rounding are:\n  [ROUND_CEILING, ROUND_FLOOR, ROUND_UP, ROUND_DOWN,\n"+
		"   ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_HALF_EVEN,\n   ROUND_05UP]")
}

//py:get Context.flags
func (c *Context) getFlags(t *object.Thread) (*signals, error) { return c.view(t, false) }

//py:set Context.flags
func (c *Context) setFlags(t *object.Thread, v object.Value) error {
	return c.assignSignals(t, &c.flags, v)
}

//py:get Context.traps
func (c *Context) getTraps(t *object.Thread) (*signals, error) { return c.view(t, true) }

//py:set Context.traps
func (c *Context) setTraps(t *object.Thread, v object.Value) error {
	return c.assignSignals(t, &c.traps, v)
}

// clearFlags lowers every flag.
//
//py:def Context.clear_flags()
func (c *Context) clearFlags() { c.flags = 0 }

// clearTraps lets every signal pass without an exception.
//
//py:def Context.clear_traps()
func (c *Context) clearTraps() { c.traps = 0 }

// etiny returns the least exponent that a result can have.
//
//py:def Context.Etiny()
func (c *Context) etiny() int64 { return c.Etiny() }

// etop returns the exponent of the greatest number.
//
//py:def Context.Etop()
func (c *Context) etop() int64 { return c.Etop() }

func (c *Context) mark() byte {
	if c.capitals {
		return 'E'
	}
	return 'e'
}

// signalNames lists the signals of a set in alphabetical order.
func signalNames(set decimal.Condition) string {
	var names []string
	for _, i := range [signalCount]int{8, 0, 2, 6, 1, 3, 7, 5, 4} {
		if set>>i&1 != 0 {
			names = append(names, conditionNames[i])
		}
	}
	return strings.Join(names, ", ")
}

//py:def Context.__repr__()
func (c *Context) repr() string {
	return fmt.Sprintf("Context(prec=%d, rounding=%s, Emin=%d, Emax=%d, capitals=%d, clamp=%d, flags=[%s], traps=[%s])",
		c.Prec, roundingNames[c.Rounding], c.Emin, c.Emax, c.getCapitals(), c.getClamp(), signalNames(c.flags), signalNames(c.traps))
}

//py:def Context.__reduce__()
func (c *Context) reduce(t *object.Thread) *object.Tuple {
	return t.Reduction(c.Type().Value(), object.Int(c.Prec), c.getRounding(t).Value(), object.Int(c.Emin), object.Int(c.Emax),
		object.Int(c.getCapitals()), object.Int(c.getClamp()), c.classes(t, c.flags).Value(), c.classes(t, c.traps).Value())
}
