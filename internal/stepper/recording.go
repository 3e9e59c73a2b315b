package stepper

// A recording holds only changes, yet gives any step's state at once: stacks are
// linked lists that share their lower slots, and each variable has its own history.

import (
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/interp"
	"github.com/pitu/pitu/internal/object"
)

// A recording is the sink that keeps a whole run for the page. Its steps are the
// instructions, and the unwinding of each frame that an exception reaches.
type recording struct {
	// Ending is "finished", "failed" or "stopped", and Reason says why it was stopped.
	Ending   string      `json:"ending"`
	Reason   string      `json:"reason"`
	Listings []described `json:"listings"`

	// The lists of numbers are tables, row after row. What they name, they name by index.
	Texts      []string      `json:"texts"`
	Slots      []int32       `json:"slots"` // the slot beneath or -1, text, note
	Blocks     [][]block     `json:"blocks"`
	Namespaces [][]*variable `json:"namespaces"`
	Frames     []int32       `json:"frames"` // listing, local namespace, global namespace
	Calls      []int32       `json:"calls"`  // frame, the step that called or resumed it or -1
	Steps      []int32       `json:"steps"`  // call, row, top slot or -1, blocks, exception
	Exits      []int32       `json:"exits"`  // step, how (return, yield or escape), text
	Output     []output      `json:"output"`

	book      phrasebook
	listings  []*listing
	scopes    []*scope
	textIndex map[string]int32
	slotIndex map[[3]int32]int32
	changed   []*variable
	written   int
}

type block struct {
	Type    string `json:"type"`
	Handler int    `json:"handler"`
	Level   int    `json:"level"`
}

// An output is what passed through a descriptor at a step. -1 marks where the recording of it ends.
type output struct {
	Step   int32  `json:"step"`
	Stream int    `json:"stream"`
	Text   string `json:"text"`
}

// recordedFrame is where a frame stands in a recording.
type recordedFrame struct {
	known, running         bool
	id, call, step, blocks int32
}

const (
	stepWidth = 5
	maxOutput = 1 << 20
	// sweptCallers is how many callers have their variables looked at with the running frame's.
	sweptCallers = 4
)

func newRecording(book phrasebook) *recording {
	return &recording{book: book, Texts: []string{""}, Blocks: [][]block{{}}, textIndex: map[string]int32{}, slotIndex: map[[3]int32]int32{}}
}

func (r *recording) lastStep() int32 { return int32(len(r.Steps)/stepWidth - 1) }

func (r *recording) intern(text []byte) int32 {
	if len(text) == 0 {
		return 0
	}
	i, known := r.textIndex[string(text)]
	if !known {
		i = int32(len(r.Texts))
		r.Texts = append(r.Texts, string(text))
		r.textIndex[r.Texts[i]] = i
	}
	return i
}

// stack returns the top of a stack whose slots are recorded already, up to fresh.
func (r *recording) stack(slots []slot, fresh int) int32 {
	top := int32(-1)
	if fresh = min(fresh, len(slots)); fresh > 0 {
		top = slots[fresh-1].recorded - 1
	}
	for i := fresh; i < len(slots); i++ {
		if s := &slots[i]; s.recorded != 0 && s.under == top {
			top = s.recorded - 1
			continue
		}
		key := [3]int32{top, r.intern(slots[i].text), r.intern([]byte(slots[i].note))}
		var known bool
		if top, known = r.slotIndex[key]; !known {
			top = int32(len(r.Slots) / len(key))
			r.Slots, r.slotIndex[key] = append(r.Slots, key[:]...), top
		}
		slots[i].recorded, slots[i].under = top+1, key[0]
	}
	return top
}

// blocks returns the index of a block stack, which is most often that of the frame's last step.
func (r *recording) blocks(f *frame) int32 {
	same := func(a block, b interp.Block) bool { return a == block(b) }
	if len(f.blocks) == 0 {
		return 0
	} else if slices.EqualFunc(r.Blocks[f.recorded.blocks], f.blocks, same) {
		return f.recorded.blocks
	}
	kept := make([]block, len(f.blocks))
	for i, b := range f.blocks {
		kept[i] = block(b)
	}
	r.Blocks = append(r.Blocks, kept)
	return int32(len(r.Blocks) - 1)
}

// noteVariables puts each change down to the last step.
func (r *recording) noteVariables(w *watcher) {
	r.changed = r.changed[:0]
	for _, f := range w.running[max(len(w.running)-1-sweptCallers, 0):] {
		r.changed, _ = w.changes(f, r.changed)
	}
	for _, v := range r.changed {
		v.History = append(v.History, r.lastStep(), r.intern(v.text))
	}
}

func (r *recording) namespace(s *scope) int32 {
	if s.id == 0 {
		r.scopes = append(r.scopes, s)
		s.id = len(r.scopes)
	}
	return int32(s.id - 1)
}

func (r *recording) add(w *watcher, f *frame, stack []slot, exception []byte) {
	r.noteVariables(w)
	at := &f.recorded
	if !at.known {
		at.known, at.id = true, int32(len(r.Frames)/3)
		r.Frames = append(r.Frames, int32(f.id), r.namespace(f.locals), r.namespace(f.globals))
		for len(r.listings) <= f.id {
			r.listings = append(r.listings, f.listing)
		}
		r.listings[f.id] = f.listing
	}
	if !at.running {
		caller := int32(-1)
		if n := len(w.running); n > 1 {
			caller = w.running[n-2].recorded.step
		}
		at.running, at.call = true, int32(len(r.Calls)/2)
		r.Calls = append(r.Calls, at.id, caller)
	}
	at.blocks = r.blocks(f)
	r.Steps = append(r.Steps, at.call, int32(f.row.index), r.stack(stack, f.fresh), at.blocks, r.intern(exception))
	at.step = r.lastStep()
}

func (r *recording) step(w *watcher, f *frame) error {
	r.add(w, f, f.stack, nil)
	w.noteNames(f)
	return nil
}

// raise starts from the stack that the failed instruction left.
func (r *recording) raise(w *watcher, f *frame, exception []byte) {
	v := f.Code.Version
	taken := max(r.book[r.book.key(v, f.row.Row)].count(v, f.row.Row), 0)
	r.add(w, f, f.stack[:max(len(f.stack)-taken, 0)], exception)
}

func (r *recording) leave(w *watcher, f *frame, how interp.EventKind, v object.Value) {
	r.noteVariables(w)
	kind := slices.Index([]interp.EventKind{interp.Return, interp.Yield, interp.Escape}, how)
	r.Exits = append(r.Exits, f.recorded.step, int32(kind), r.intern(w.shower.text(nil, v, valueRoom)))
	f.recorded.running = false
}

func (r *recording) text(fd int, p []byte) {
	if r.written >= maxOutput {
		return
	}
	text := cutAt(string(p[:min(len(p), maxOutput+1)]), maxOutput-r.written)
	r.Output = append(r.Output, output{r.lastStep(), fd, strings.ToValidUTF8(text, "\uFFFD")})
	if r.written += len(p); r.written >= maxOutput {
		r.Output = append(r.Output, output{r.lastStep(), -1, ""})
	}
}

func (*recording) flush() error { return nil }

// reach is above MOST_SHOWN in the page's script.
func (*recording) reach() int { return 50 }

// finish fills in what is known only at the end.
func (r *recording) finish(result Result, files *library) {
	switch {
	case result.Stopped != nil:
		r.Ending, r.Reason = "stopped", result.Stopped.Error()
	case result.Status != 0:
		r.Ending = "failed"
	default:
		r.Ending = "finished"
	}
	for _, s := range r.scopes {
		r.Namespaces = append(r.Namespaces, s.variables)
	}
	for _, l := range r.listings {
		r.Listings = append(r.Listings, described{l, files.find(l.Code), r.book})
	}
}
