// Package monitoring is sys.monitoring: debuggers, profilers and coverage tools ask for
// events, for all code or for some, and may switch each off where it occurs.
//
// The code that any tool watches runs in the literal form, and the events are worked
// out from the instructions that go by.
package monitoring

import (
	"math/bits"
	"strings"

	"github.com/pitu/pitu/internal/interp"
	"github.com/pitu/pitu/internal/object"
)

// An event is the number of its bit in an eventSet.
type event uint8

const (
	pyStart event = iota
	pyResume
	pyReturn
	pyYield
	call
	line
	instruction
	jump
	branch
	stopIteration
	raise // from here on they cannot be asked for, or switched off, in one place
	exceptionHandled
	pyUnwind
	pyThrow
	reraise
	cReturn // these two come with call
	cRaise
	eventCount
)

const eventNames = `PY_START PY_RESUME PY_RETURN PY_YIELD CALL LINE INSTRUCTION JUMP BRANCH STOP_ITERATION
	RAISE EXCEPTION_HANDLED PY_UNWIND PY_THROW RERAISE C_RETURN C_RAISE`

func (e event) String() string { return strings.Fields(eventNames)[e] }

type eventSet int

const toolCount = 6

type tool struct {
	name      *object.Str // nil while it is free
	events    eventSet
	callbacks [eventCount]object.Value
}

// monitor is an interpreter's tools.
type monitor struct {
	tools            [toolCount]tool
	codes            map[*object.Code]*watchedCode
	frames           map[*object.Frame]*progress // of those that are running
	disable, missing object.Value
}

// watchedCode is what the tools have said of one code object.
type watchedCode struct {
	events   [toolCount]eventSet
	disabled map[place]bool
	lines    []int32 // by code unit
}

type place struct {
	tool, offset int
	event        event
}

func monitorOf(t *object.Thread) *monitor { return object.State[monitor](t) }

// initModule lets tools hear of what the program does.
//
//py:module Module _monitoring
func initModule(t *object.Thread, m *object.Module) error {
	mon := monitorOf(t)
	if mon.codes == nil {
		mon.codes, mon.frames = map[*object.Code]*watchedCode{}, map[*object.Frame]*progress{}
		mon.disable, mon.missing = t.NewInstance(object.ObjectType), t.NewInstance(object.ObjectType)
	}
	m.Set(t, "DISABLE", mon.disable)
	m.Set(t, "MISSING", mon.missing)
	for id, name := range [...]string{"DEBUGGER_ID", "COVERAGE_ID", "PROFILER_ID", 5: "OPTIMIZER_ID"} {
		if name != "" {
			m.Set(t, name, object.Int(id))
		}
	}
	names := t.NewDict()
	for e := range eventCount {
		names.SetStr(t, t.Intern(e.String()), object.Int(1<<e))
	}
	names.SetStr(t, t.Intern("NO_EVENTS"), object.Int(0))
	events, err := t.Call(object.NamespaceType.Value(), names.Value())
	m.Set(t, "events", events.OrNone())
	return err
}

func toolAt(t *object.Thread, id int) (*tool, error) {
	if uint(id) >= toolCount {
		return nil, t.Raise(object.ValueError, "invalid tool %d (must be between 0 and 5)", id)
	}
	return &monitorOf(t).tools[id], nil
}

// useTool claims one of the six numbers.
//
//py:def use_tool_id(tool_id, name, /)
func useTool(t *object.Thread, id int, name object.Value) error {
	tl, err := toolAt(t, id)
	text, isStr := object.AsStr(name)
	switch {
	case err != nil:
		return err
	case !isStr:
		return t.Raise(object.ValueError, "tool name must be a str")
	case tl.name != nil:
		return t.Raise(object.ValueError, "tool %d is already in use", id)
	}
	tl.name = text
	return nil
}

// freeTool gives a number back. Its events and callbacks stay.
//
//py:def free_tool_id(tool_id, /)
func freeTool(t *object.Thread, id int) error {
	tl, err := toolAt(t, id)
	if err == nil {
		tl.name = nil
	}
	return err
}

// toolName returns the name under which a number is in use, or None.
//
//py:def get_tool(tool_id, /)
func toolName(t *object.Thread, id int) (*object.Str, error) {
	tl, err := toolAt(t, id)
	if err != nil {
		return nil, err
	}
	return tl.name, nil
}

// registerCallback sets a tool's function for an event, and returns the former one.
//
//py:def register_callback(tool_id, event, func, /)
func registerCallback(t *object.Thread, id, set int, callback object.Value) (object.Value, error) {
	tl, err := toolAt(t, id)
	switch {
	case err != nil:
		return object.Value{}, err
	case bits.OnesCount(uint(set)) != 1:
		return object.Value{}, t.Raise(object.ValueError, "The callback can only be set for one event at a time")
	case uint(set) >= 1<<eventCount:
		return object.Value{}, t.Raise(object.ValueError, "invalid event %d", set)
	}
	slot := &tl.callbacks[bits.TrailingZeros(uint(set))]
	former := slot.OrNone()
	*slot = callback
	return former, nil
}

// checkEvents returns the events that a tool in use asks for, which must come before limit.
func checkEvents(t *object.Thread, id, asked int, limit event, kind string) (eventSet, error) {
	const afterCall, withCall = 1<<cReturn | 1<<cRaise, 1<<cReturn | 1<<cRaise | 1<<call
	tl, err := toolAt(t, id)
	switch {
	case err != nil:
		return 0, err
	case asked&afterCall != 0 && asked&withCall != withCall:
		return 0, t.Raise(object.ValueError, "cannot set C_RETURN or C_RAISE events independently")
	case uint(asked&^afterCall) >= 1<<limit:
		return 0, t.Raise(object.ValueError, "invalid %s set 0x%x", kind, uint32(asked))
	case tl.name == nil:
		return 0, t.Raise(object.ValueError, "tool %d is not in use", id)
	}
	return eventSet(asked &^ afterCall), nil
}

// getEvents returns the events that a tool hears from all code.
//
//py:def get_events(tool_id, /)
func getEvents(t *object.Thread, id int) (int, error) {
	tl, err := toolAt(t, id)
	if err != nil {
		return 0, err
	}
	return int(tl.events), nil
}

// setEvents chooses the events that a tool hears from all code.
//
//py:def set_events(tool_id, event_set, /)
func setEvents(t *object.Thread, id, asked int) error {
	set, err := checkEvents(t, id, asked, eventCount, "event")
	if mon := monitorOf(t); err == nil {
		mon.tools[id].events = set
		mon.apply(t)
	}
	return err
}

func (mon *monitor) watchedValue(t *object.Thread, v object.Value) (*watchedCode, error) {
	code, ok := object.As[object.Code](v, object.CodeType)
	if !ok {
		return nil, t.Raise(object.TypeError, "code must be a code object")
	}
	return mon.watched(t, code), nil
}

func (mon *monitor) watched(t *object.Thread, code *object.Code) *watchedCode {
	w := mon.codes[code]
	if w == nil {
		t.Charge(128 + 2*len(code.Data.Code))
		w = &watchedCode{disabled: map[place]bool{}, lines: make([]int32, len(code.Data.Code)/2)}
		for span := range code.Data.Spans() {
			for at := span.Start / 2; at < min(span.End/2, len(w.lines)); at++ {
				w.lines[at] = span.Line
			}
		}
		mon.codes[code] = w
	}
	return w
}

// getLocalEvents returns the events that a tool has asked of one code object.
//
//py:def get_local_events(tool_id, code, /)
func getLocalEvents(t *object.Thread, id int, code object.Value) (int, error) {
	w, err := monitorOf(t).watchedValue(t, code)
	if err == nil {
		_, err = toolAt(t, id)
	}
	if err != nil {
		return 0, err
	}
	return int(w.events[id]), nil
}

// setLocalEvents chooses further events that a tool hears from one code object.
//
//py:def set_local_events(tool_id, code, event_set, /)
func setLocalEvents(t *object.Thread, id int, code object.Value, asked int) error {
	mon := monitorOf(t)
	w, err := mon.watchedValue(t, code)
	if err != nil {
		return err
	}
	set, err := checkEvents(t, id, asked, raise, "local event")
	if err == nil {
		w.events[id] = set
		mon.apply(t)
	}
	return err
}

// restartEvents undoes every DISABLE.
//
//py:def restart_events()
func restartEvents(t *object.Thread) {
	for _, w := range monitorOf(t).codes {
		clear(w.disabled)
	}
}

// allEvents returns a dict from the name of each event that is on for all code to its tools, as bits.
//
//py:def _all_events()
func allEvents(t *object.Thread) *object.Dict {
	all := t.NewDict()
	for e := range eventCount {
		tools := 0
		for id, tl := range monitorOf(t).tools {
			tools |= int(tl.events>>e&1) << id
		}
		if tools != 0 {
			all.SetStr(t, t.Intern(e.String()), object.Int(tools))
		}
	}
	return all
}

// apply has the threads watched for as long as any event is wanted.
func (mon *monitor) apply(t *object.Thread) {
	wanted := mon.Watches(nil)
	for code := range mon.codes {
		if wanted = wanted || mon.Watches(code); wanted {
			break
		}
	}
	if wanted {
		interp.Monitor(t, mon)
	} else {
		interp.Monitor(t, nil)
		clear(mon.frames)
	}
}
