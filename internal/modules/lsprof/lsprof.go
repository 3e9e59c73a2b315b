// Package lsprof is module _lsprof, the profiler under cProfile. It is a profile
// function as sys.setprofile takes one.
package lsprof

import (
	"fmt"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/object"
)

var (
	entryType = &object.StructSeq{
		Name: "_lsprof.profiler_entry", Doc: "The totals of a function.", InSequence: 6,
		Fields: []string{"code", "callcount", "reccallcount", "totaltime", "inlinetime", "calls"},
	}
	subentryType = &object.StructSeq{
		Name: "_lsprof.profiler_subentry", Doc: "The totals of a function's calls from one other.", InSequence: 5,
		Fields: []string{"code", "callcount", "reccallcount", "totaltime", "inlinetime"},
	}
)

// setUp counts and times calls.
//
//py:module Module _lsprof
func setUp(t *object.Thread, m *object.Module) error {
	m.AddTypes(t, profilerType, entryType.Type(t), subentryType.Type(t))
	return nil
}

// totals is what is known of a function, or of its calls from one other.
type totals struct {
	label            object.Value // a code object, or a built-in's name
	calls, recursive int
	active           int
	total, inline    float64
	callees          table
}

// table keeps totals in the order in which they first came.
type table struct {
	byKey map[object.Value]*totals
	all   []*totals
}

func (tb *table) enter(key object.Value) *totals {
	entry := tb.byKey[key]
	if entry == nil {
		if entry = (&totals{label: key}); tb.byKey == nil {
			tb.byKey = map[object.Value]*totals{}
		}
		tb.byKey[key], tb.all = entry, append(tb.all, entry)
	}
	entry.active++
	return entry
}

func (e *totals) leave(total, inline float64) {
	e.calls, e.inline, e.active = e.calls+1, e.inline+inline, e.active-1
	if e.active == 0 {
		e.total += total
	} else {
		e.recursive++
	}
}

type call struct {
	entry, fromCaller *totals
	start, inCallees  float64
}

// profiler gathers the totals of each function while it is enabled.
//
//py:type profilerType _lsprof.Profiler subclass new
type profiler struct {
	object.Header
	timer              object.Value
	unit               float64
	subcalls, builtins bool
	functions          table
	stack              []call
}

//py:def Profiler.__init__(timer=None, timeunit=0.0, subcalls=True, builtins=True)
func (p *profiler) init(timer object.Value, unit float64, subcalls, builtins bool) {
	p.timer, p.unit, p.subcalls, p.builtins = timer, unit, subcalls, builtins
}

// now reads the timer. A failure must not disturb the program that is being profiled.
func (p *profiler) now(t *object.Thread) (seconds float64) {
	if p.timer.IsNilOrNone() {
		return t.Interp.Host.Elapsed(host.Monotonic).Seconds()
	}
	v, err := t.Call(p.timer)
	if err == nil {
		seconds, err = t.ToFloat(v)
	}
	if err != nil {
		t.ReportUnraisable(err, "", p.timer)
	} else if p.unit > 0 {
		seconds *= p.unit
	}
	return seconds
}

// enable starts profiling this thread.
//
//py:def Profiler.enable(subcalls=?, builtins=?)
func (p *profiler) enable(t *object.Thread, subcalls, builtins object.Value) (err error) {
	if !t.Profile.IsNil() && t.Profile.IsInstance(profilerType) {
		return t.Raise(object.ValueError, "Another profiling tool is already active")
	}
	if !subcalls.IsNil() {
		p.subcalls, err = t.Truth(subcalls)
	}
	if !builtins.IsNil() && err == nil {
		p.builtins, err = t.Truth(builtins)
	}
	t.Profile = p.Value()
	t.Interp.Engine.Reconfigure(t)
	return err
}

// disable stops profiling.
//
//py:def Profiler.disable()
func (p *profiler) disable(t *object.Thread) {
	if t.Profile == p.Value() {
		t.Profile = object.Value{}
		t.Interp.Engine.Reconfigure(t)
	}
	for len(p.stack) > 0 {
		p.leave(t)
	}
}

// clear forgets all that was gathered.
//
//py:def Profiler.clear()
func (p *profiler) clear() { p.functions, p.stack = table{}, nil }

//py:def Profiler.__call__(frame, event, arg, /)
func (p *profiler) observe(t *object.Thread, frame *object.Frame, event string, arg object.Value) {
	switch {
	case event == "call":
		p.enter(t, frame.Code.Value())
	case event != "return" && (!p.builtins || !arg.IsBuiltin()):
	case event == "c_call":
		native := object.Cast[object.Builtin](arg).Native
		name := fmt.Sprintf("<built-in method %s.%s>", native.Module, native.Name)
		if native.Owner != nil {
			name = fmt.Sprintf("<method '%s' of '%s' objects>", native.Name, native.Owner.Name)
		}
		p.enter(t, t.Intern(name).Value())
	default:
		p.leave(t)
	}
}

func (p *profiler) enter(t *object.Thread, key object.Value) {
	c := call{entry: p.functions.enter(key)}
	if last := len(p.stack) - 1; last >= 0 && p.subcalls {
		c.fromCaller = p.stack[last].entry.callees.enter(key)
	}
	c.start = p.now(t)
	p.stack = append(p.stack, c)
}

func (p *profiler) leave(t *object.Thread) {
	if len(p.stack) == 0 {
		return
	}
	c := p.stack[len(p.stack)-1]
	p.stack = p.stack[:len(p.stack)-1]
	total := p.now(t) - c.start
	if c.entry.leave(total, total-c.inCallees); len(p.stack) > 0 {
		p.stack[len(p.stack)-1].inCallees += total
	}
	if c.fromCaller != nil {
		c.fromCaller.leave(total, total-c.inCallees)
	}
}

func (tb *table) list(t *object.Thread, kind *object.StructSeq) *object.List {
	var items []object.Value
	for _, e := range tb.all {
		fields := []object.Value{e.label, object.Int(e.calls), object.Int(e.recursive), object.Float(e.total), object.Float(e.inline), object.None}
		if len(e.callees.all) > 0 {
			fields[5] = e.callees.list(t, subentryType).Value()
		}
		if e.calls > 0 {
			items = append(items, kind.New(t, fields[:kind.InSequence]...))
		}
	}
	return t.ListOf(items)
}

// stats returns a profiler_entry for each function that was called.
//
//py:def Profiler.getstats()
func (p *profiler) stats(t *object.Thread) *object.List { return p.functions.list(t, entryType) }
