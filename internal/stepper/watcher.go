package stepper

import (
	"cmp"
	"fmt"
	"sync"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/dis"
	"github.com/pitu/pitu/internal/interp"
	"github.com/pitu/pitu/internal/object"
)

// A sink is told of what the filters let through. The frame is the innermost of w.running.
type sink interface {
	// step is called before the instruction f.row.
	step(w *watcher, f *frame) error
	// raise is called when an exception arises at f.row, or reaches it.
	raise(w *watcher, f *frame, exception []byte)
	// leave is called when f returns, yields or lets an exception escape.
	leave(w *watcher, f *frame, how interp.EventKind, v object.Value)
	// text is given what passed through descriptor 0, 1 or 2.
	text(fd int, p []byte)
	// flush is called before the program may wait, and at its end.
	flush() error
	// reach is how many slots at the top of a value stack need a text that is up to date.
	reach() int
}

// A frame is one call, from its first step to its last, however often it is suspended.
type frame struct {
	*listing
	live   *object.Frame
	depth  int // in the thread's stack, where library code counts too
	row    *row
	stack  []slot
	fresh  int // the slots from this one up were looked at for this step
	blocks []interp.Block

	pathEnd int // in the watcher's path
	yielded bool

	locals, globals *scope // nil until a sink asks for variables
	recorded        recordedFrame
}

// maxHidden bounds a run of steps that the filters hide, as an endless loop may be among them.
const maxHidden = 20_000_000

// A watcher is the engine's observer. It keeps the frames that it watches as text.
type watcher struct {
	*Options
	out    sink
	reach  int // out's
	limit  int // on the steps that are shown
	shower shower
	main   *bc.Code

	// lock guards out, which other threads reach through the console.
	lock   sync.Mutex
	closed bool // out takes no more
	ended  bool // the main module has ended

	units    map[*bc.Code]dis.Unit
	watched  map[*object.Code]bool
	lastCode *object.Code // the last that was found to be watched
	listings map[*bc.Code]*listing

	running   []*frame
	path      []byte                   // their names in JSON, each followed by a comma
	resumable map[*object.Frame]*frame // those that have yielded, and not yet ended
	modules   map[*object.Dict]*scope

	scratch [mostContents + 2]object.Value

	shown, hidden int
	// These count the instructions, and those that could have changed an object.
	instructions, mutations int
	mutating                bool // the instruction in progress is one of those
}

func newWatcher(main *bc.Code, o *Options, out sink) *watcher {
	w := &watcher{
		Options: o, out: out, reach: out.reach(), limit: cmp.Or(o.MaxSteps, DefaultMaxSteps), main: main, units: map[*bc.Code]dis.Unit{}, watched: map[*object.Code]bool{},
		shower:    shower{gaps: gaps{}},
		mutations: 1, // so that a new slot is out of date
		listings:  map[*bc.Code]*listing{}, resumable: map[*object.Frame]*frame{}, modules: map[*object.Dict]*scope{},
	}
	w.addUnits(main)
	return w
}

func (w *watcher) addUnits(code *bc.Code) {
	for _, unit := range dis.Units(code) {
		w.units[unit.Code] = unit
	}
}

func (w *watcher) listingOf(code *bc.Code) *listing {
	if l := w.listings[code]; l != nil {
		return l
	}
	if _, known := w.units[code]; !known {
		w.addUnits(code)
	}
	unit := w.units[code]
	named := w.Only == "" || unit.Named(w.Only)
	l := newListing(unit, len(w.listings), func(line int) bool {
		return named && (w.LastLine == 0 || code.Filename == w.main.Filename && w.FirstLine <= line && line <= w.LastLine)
	})
	w.listings[code] = l
	return l
}

// frameOf returns the record of the running frame, and makes it the innermost.
func (w *watcher) frameOf(live *object.Frame) *frame {
	for n := len(w.running); n > 0; n-- {
		if f := w.running[n-1]; f.live == live {
			return f
		} else if f.depth < live.Depth {
			break
		}
		w.running = w.running[:n-1] // it ended unseen, by an error that is no exception
	}
	f := w.resumable[live]
	if f == nil {
		f = &frame{listing: w.listingOf(live.Code.Data), live: live}
	}
	start := w.pathStart(len(w.running))
	w.path = append(append(w.path[:start], f.quotedName...), ',')
	f.depth, f.pathEnd = live.Depth, len(w.path)
	w.running = append(w.running, f)
	return f
}

// pathStart returns where the name of the i'th running frame starts in path.
func (w *watcher) pathStart(i int) int {
	if i == 0 {
		return 0
	}
	return w.running[i-1].pathEnd
}

// Observe passes an event on to the sink.
func (w *watcher) Observe(t *object.Thread, e *interp.Event) error {
	if err := w.observe(t, e); err != nil {
		return t.Halt(err)
	}
	return nil
}

func (w *watcher) observe(t *object.Thread, e *interp.Event) (err error) {
	if w.ended {
		return w.hide()
	}
	if e.Kind == interp.Enter {
		return nil // the first instruction says as much
	}
	if w.mutating {
		w.mutations++
	}
	w.mutating = true
	if len(t.Interp.Threads) > 1 {
		w.lock.Lock()
		defer w.lock.Unlock()
	}
	switch f := w.frameOf(e.Frame); e.Kind {
	case interp.Instruction:
		err = w.instruction(f, e)
	case interp.Raise, interp.Reraise:
		if f.row = f.at(e.Offset); f.row.shown {
			if f.hasTable {
				f.blocks = f.row.cover
			}
			w.out.raise(w, f, w.shower.text(nil, e.Value, exceptionRoom))
		}
	default:
		w.leave(f, e.Kind, e.Value)
	}
	return err
}

func (w *watcher) hide() error {
	if w.hidden++; w.hidden > maxHidden {
		return fmt.Errorf("stopped after %d steps in a row that were not to be shown", maxHidden)
	}
	return nil
}

func (w *watcher) instruction(f *frame, e *interp.Event) error {
	r := f.at(e.Offset)
	if f.row, w.instructions = r, w.instructions+1; r.shown {
		if err := w.show(f, e); err != nil {
			return err
		}
		w.hidden, w.mutating = 0, r.effect != preserves && r.effect.mutatesWith(e.Stack)
	} else if err := w.hide(); err != nil {
		return err
	}
	if r.Op == bc.RETURN_GENERATOR {
		w.leave(f, interp.Yield, object.Value{})
	}
	return nil
}

// A StepLimit is the reason for stopping a run that had more steps to show.
type StepLimit int

func (n StepLimit) Error() string { return fmt.Sprintf("stopped at the limit of %d steps", int(n)) }

func (w *watcher) show(f *frame, e *interp.Event) error {
	if len(e.Stack) > cap(f.stack) {
		f.stack = make([]slot, 0, max(2*len(e.Stack), min(f.Code.StackSize, w.reach)))
	}
	// Before 3.9 a long literal lies on the stack whole, and looking at all of it for each item would be quadratic.
	f.fresh, f.stack = max(min(len(f.stack), len(e.Stack))-w.reach, 0), f.stack[:len(e.Stack)]
	for i := f.fresh; i < len(e.Stack); i++ {
		s, v := &f.stack[i], e.Stack[i]
		if note := e.Note(i); s.value != v || s.asOf < w.mutations || s.note != note {
			s.note = note
			w.fill(s, v)
		}
	}
	// The engine folds each EXTENDED_ARG into its instruction, whose state it shares.
	for i, last := f.row.index-f.row.prefixes, f.row.index; i <= last; i++ {
		if w.shown == w.limit {
			return StepLimit(w.shown)
		}
		w.shown++
		if f.row = &f.rows[i]; f.hasTable {
			f.blocks = f.row.cover
		} else {
			f.blocks = append(f.blocks[:0], e.Blocks...)
		}
		if err := w.out.step(w, f); err != nil {
			return writeError{err}
		}
	}
	return nil
}

func (w *watcher) leave(f *frame, how interp.EventKind, v object.Value) {
	if f.row != nil && f.row.shown {
		w.out.leave(w, f, how, v)
	}
	if w.running = w.running[:len(w.running)-1]; how == interp.Yield && !f.yielded {
		w.resumable[f.live], f.yielded = f, true
	} else if how != interp.Yield && f.yielded {
		delete(w.resumable, f.live)
	}
}
