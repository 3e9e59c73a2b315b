package object

// Go's collector frees memory, but it cannot run __del__: it skips cycles. So the
// objects that need finalising are listed, and a walk from the roots finds which
// of them no program can reach any more.

import (
	"reflect"
	"slices"
	"time"
)

// lifetimes is what an interpreter keeps in place of reference counts.
type lifetimes struct {
	watched []watchedObject // oldest first
	serial  int             // how many have ever been watched
	weak    weakRegistry
	plans   planner
	held    holdList

	allocated int // bytes since the last look at whether a walk is due

	// As of the last walk.
	walkedSerial, survivors, liveBytes int
	fruitless                          int // walks in a row that found nothing

	pruned        int // how many were left when the list was last pruned
	unwalkedBytes int // allocated since then
	viewSearches  int // bytes walked in vain by Exports.InUse, less what allocation has paid off
	disabled      bool
	collecting    bool
}

type watchedObject struct {
	object *Header
	serial int
}

// A walk costs time in proportion to the live heap. These keep that small beside
// the work that the program has done since the last one.
const (
	minWatchedPerWalk = 100
	liveBytesPerWatch = 4096 // at first; a program that makes very many gets fewer walks
	minBytesPerWalk   = 256 << 20
)

// WatchFinalizer has v's __del__ called once v cannot be reached, or at exit.
func (t *Thread) WatchFinalizer(v Value) {
	if v.Type().Flags&flagFinalizer == 0 { // else it was listed when it was made
		t.watch(v.Header())
	}
}

// Unwatcher is a layout whose objects usually come to an orderly end, after which
// they need no finaliser. Dropping those from the list spares most programs any walk.
type Unwatcher interface {
	// Unwatch reports whether the object may be taken off the list, as it then is.
	Unwatch() bool
}

// prune takes the objects that need no finaliser off the list.
func (life *lifetimes) prune() {
	life.watched = slices.DeleteFunc(life.watched, func(entry watchedObject) bool {
		u, ok := entry.object.Value().Go().(Unwatcher)
		return ok && entry.object.Type().heap == nil && u.Unwatch()
	})
	life.pruned = len(life.watched)
}

// listedSince counts the listed objects that are younger than serial.
func (life *lifetimes) listedSince(serial int) int {
	first, _ := slices.BinarySearchFunc(life.watched, serial+1, func(entry watchedObject, serial int) int { return entry.serial - serial })
	return len(life.watched) - first
}

func (t *Thread) watch(h *Header) {
	life := &t.Interp.life
	life.serial++
	if len(life.watched) >= 2*life.pruned+minWatchedPerWalk {
		life.prune()
		t.PollSoon()
	}
	life.watched = append(life.watched, watchedObject{h, life.serial})
}

// HasFinalizer reports whether the class's instances are listed as they are made.
func (ty *Type) HasFinalizer() bool { return ty.Flags&flagFinalizer != 0 }

// WasFinalized reports whether v is an instance of a class with __del__ that has left the list.
func (t *Thread) WasFinalized(v Value) bool {
	return v.Type().Flags&flagFinalizer != 0 &&
		!slices.ContainsFunc(t.Interp.life.watched, func(entry watchedObject) bool { return entry.object == v.Header() })
}

// noteFinalizer has the instances of a heap type, and of its subclasses, listed if it has __del__.
func (t *Thread) noteFinalizer(ty *Type) {
	for pending := []*Type{ty}; len(pending) > 0; pending = pending[1:] {
		if ty := pending[0]; ty.Flags&flagFinalizer == 0 && t.searchMRO(ty, slotNames[SlotDel]) != nil {
			ty.Flags |= flagFinalizer
			pending = append(pending, t.Subclasses(ty)...)
		}
	}
}

// RaiseHorizon notes that Go code is calling Python code; the caller puts Horizon
// back afterwards. That Go code may hold objects where no walk can see them, but
// only ones that exist by now.
func (t *Thread) RaiseHorizon() { t.Horizon = t.Interp.life.serial }

// isOverdue reports whether the list has grown far past the point at which a walk is due.
func (life *lifetimes) isOverdue() bool {
	return len(life.watched) > 3*life.survivors+2000+life.liveBytes/128 && !life.disabled
}

// collectIfDue finalises what has died, if enough has happened since the last time.
func (t *Thread) collectIfDue() {
	life := &t.Interp.life
	allocated := life.allocated
	life.allocated, life.unwalkedBytes = 0, life.unwalkedBytes+allocated
	life.viewSearches = max(life.viewSearches-allocated/8, 0)
	crowded := t.Interp.budget.crowded
	if life.disabled && !crowded || life.collecting {
		return
	}
	if life.weak.isDue(allocated) {
		life.collecting = true
		t.runCallbacks(t.sweepWeakRefs(nil, nil))
		life.collecting = false
	}
	horizon := t.Interp.horizon()
	if life.listedSince(horizon) == 0 {
		return
	}
	patience := 1 << (2 * min(life.fruitless, 8))
	if t.Interp.budget.crowded = false; crowded || life.listedSince(max(life.walkedSerial, horizon)) >= max(minWatchedPerWalk, life.survivors, life.liveBytes/liveBytesPerWatch, min(life.serial/8, life.liveBytes/128)) ||
		life.unwalkedBytes/patience >= max(minBytesPerWalk, 8*life.liveBytes) {
		t.collect(horizon, false)
	}
}

// Patience returns how long the main thread should wait, with no end in sight, before it
// calls CollectStalled, or 0 if that would do no good. What it waits for may come only
// once a dropped socket or pipe is closed, and in a wait nothing else starts a walk.
func (t *Thread) Patience() time.Duration {
	life := &t.Interp.life
	if t != t.Interp.Main || life.disabled || life.collecting || life.serial == life.walkedSerial {
		return 0
	}
	return time.Second + time.Duration(life.liveBytes)*30 // some ten times what the walk takes
}

// CollectStalled finalises what has died. Its caller must hold no object that only Go can see.
func (t *Thread) CollectStalled() {
	if !t.Interp.life.collecting {
		t.collect(t.Interp.horizon(), false)
	}
}

// horizon returns the latest of the threads' horizons.
func (in *Interp) horizon() (latest int) {
	for _, thread := range in.Threads {
		latest = max(latest, thread.Horizon)
	}
	return latest
}

// AutoCollect returns whether collections start by themselves.
func (in *Interp) AutoCollect() bool { return !in.life.disabled }

// SetAutoCollect says whether collections start by themselves.
func (in *Interp) SetAutoCollect(on bool) { in.life.disabled = !on }

// CollectGarbage finalises all that cannot be reached, clears the weak references
// to it, and returns how many such objects it knew of.
func (t *Thread) CollectGarbage() int {
	if t.Interp.life.collecting {
		return 0
	}
	return t.collect(0, true)
}

// walkRoots visits all that a program can reach.
func (t *Thread) walkRoots(w *walker) {
	in := t.Interp
	for _, root := range [...]any{in.Builtins, in.sys, in.exceptionGroup, in.Modules, in.state, in.members, &in.Importer} {
		w.visitGo(reflect.ValueOf(root))
	}
	for _, thread := range in.Threads {
		in.Engine.Roots(thread, w.visit)
		own := []Value{OrNone(thread.Handled), thread.Trace, thread.Profile, thread.Context, thread.AsyncGenFirstIter, thread.AsyncGenFinalizer}
		for _, v := range slices.Concat(own, thread.pinned) {
			w.visit(v)
		}
	}
	w.finish()
}

// collect spares the objects that were listed up to horizon. Unless thorough, it
// leaves the death of objects that have only weak references to Go's collector,
// which also sees Go's stacks.
func (t *Thread) collect(horizon int, thorough bool) int {
	life, w := &t.Interp.life, t.newWalker()
	life.collecting = true
	life.prune()
	for _, entry := range life.watched {
		if entry.serial <= horizon {
			w.visit(entry.object.Value())
		}
	}
	life.held.visit(w)
	t.walkRoots(w)
	var dead []Value
	life.watched = slices.DeleteFunc(life.watched, func(entry watchedObject) bool {
		gone := !w.reached(entry.object)
		if gone {
			dead = append(dead, entry.object.Value())
		}
		return gone
	})
	life.walkedSerial, life.survivors, life.liveBytes, life.unwalkedBytes = life.serial, len(life.watched), w.bytes, 0
	life.pruned = life.survivors
	if life.fruitless++; len(dead) > 0 {
		life.fruitless = 0
	}
	var callbacks []*WeakRef
	withDead := t.newWalker()
	if len(dead) > 0 {
		withDead.earlier = w.pages
		dead = withDead.ownersFirst(dead)
	}
	if thorough {
		t.hideDeadClasses(w)
		callbacks = t.sweepWeakRefs(w, func(h *Header) bool { return !w.reached(h) })
	} else if len(dead) > 0 && len(life.weak.byTarget) > 0 {
		callbacks = t.sweepWeakRefs(w, func(h *Header) bool { return withDead.reached(h) && !w.reached(h) })
	}
	t.finalizeInOrder(dead)
	t.runCallbacks(callbacks)
	life.collecting = false
	return len(dead) + len(callbacks)
}

// ownersFirst takes the dead oldest first, and orders them so that each object comes
// before those that it holds, as with reference counts. w stops at what it has
// reached already, and afterwards has reached all that the dead hold.
func (w *walker) ownersFirst(dead []Value) []Value {
	age := make(map[*Header]int, len(dead))
	for i, v := range dead {
		age[v.Header()] = i
	}
	var family []int
	w.found = func(v Value) {
		if i, ok := age[v.Header()]; ok {
			family = append(family, i)
		}
	}
	// A family that is found later may hold an earlier one, but not the other way round.
	ordered, free := make([]Value, len(dead)), len(dead)
	for i, v := range slices.Backward(dead) {
		if w.reached(v.Header()) || age[v.Header()] != i {
			continue
		}
		family = family[:0]
		w.open(v.Header())
		if w.finish(); w.reached(v.Header()) {
			slices.Sort(family) // a cycle has no owner
		} else {
			w.mark(v.Header())
			family = slices.Insert(family, 0, i)
		}
		free -= len(family)
		for at, member := range family {
			ordered[free+at] = dead[member]
		}
	}
	return ordered[free:]
}

// hideDeadClasses takes them out of __subclasses__(), until Go frees them.
func (t *Thread) hideDeadClasses(w *walker) {
	pending := []*Type{t.ExceptionGroupType()}
	for ty := range t.Interp.statics {
		pending = append(pending, ty)
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, ref := range *t.dependentsOf(pending[0]) {
			if sub := ref.Value(); sub != nil && sub.Base == pending[0] {
				sub.heap.dead, pending = !w.reached(&sub.Header), append(pending, sub)
			}
		}
	}
}

// isFile tells a built-in stream from the other things that have finalisers.
func isFile(h *Header) bool { return h.Type().heap == nil && h.Type().Flags&FlagDict != 0 }

// finalizeInOrder leaves files till last, since the others may write to them.
func (t *Thread) finalizeInOrder(dead []Value) {
	for _, v := range dead {
		if !isFile(v.Header()) && t.Halted() == nil {
			t.finalize(v)
		}
	}
	for _, v := range dead {
		if isFile(v.Header()) {
			t.finalize(v)
		}
	}
}

func (t *Thread) finalize(v Value) {
	del := t.Special(v.Type(), SlotDel)
	if del.IsNil() {
		return
	}
	if _, err := t.CallUnbound(del, v); err != nil {
		if TakesSelf(del) && del.Type() != FunctionType {
			del = v
		}
		t.ReportUnraisable(err, "", del)
	}
}

// FinalizeAll runs every finaliser that is left, as the interpreter ends.
func (t *Thread) FinalizeAll() {
	life := &t.Interp.life
	life.prune()
	isOther := func(entry watchedObject) bool { return !isFile(entry.object) }
	if first := slices.IndexFunc(life.watched, isOther); first >= 0 && slices.ContainsFunc(life.watched[first+1:], isOther) {
		t.CollectGarbage() // what died first goes first
	}
	life.collecting = true
	// Finalisers may make objects that have finalisers, but not for ever.
	const rounds = 8
	for round := 0; round < rounds && len(life.watched) > 0; round++ {
		var batch []Value
		filesWait := round < rounds-1 && slices.ContainsFunc(life.watched, isOther)
		life.watched = slices.DeleteFunc(life.watched, func(entry watchedObject) bool {
			if filesWait && isFile(entry.object) {
				return false
			}
			batch = append(batch, entry.object.Value())
			return true
		})
		if len(batch) > 1 {
			// By way of its class's methods, every object holds every global.
			w := t.newWalker()
			for _, module := range t.Interp.Modules.All() {
				if module.Shape().Kind == KindModule {
					w.mark(&t.InstanceDict(module).Header)
				}
			}
			batch = w.ownersFirst(batch)
		}
		t.finalizeInOrder(batch)
	}
	life.collecting = false
}

// EachObject calls f, which must run no Python code, with each object that a
// program can reach, and returns about how many bytes they take. f may be nil.
func (t *Thread) EachObject(f func(Value)) int {
	w := t.newWalker()
	w.found = f
	t.walkRoots(w)
	return w.bytes
}

// Referents returns a function that lists the objects that an object holds.
func (t *Thread) Referents() func(v Value) []Value {
	w := t.newWalker()
	w.shallow = true
	return func(v Value) (held []Value) {
		if v.IsScalar() {
			return nil
		}
		w.found = func(x Value) { held = append(held, x) }
		w.open(v.Header())
		w.finish()
		for _, x := range held {
			word, bit := w.bitOf(x.Header())
			*word &^= bit
		}
		clear(w.entered)
		return held
	}
}

// CountReferences returns how many references to an object a program can reach.
func (t *Thread) CountReferences(h *Header) int {
	w := t.newWalker()
	w.sought = h
	t.walkRoots(w)
	return w.seen
}

// FreeOutside is for an interpreter that ends with no finalisers. It calls the method Free
// of each object that waits for one, to give back what Go's collector would not.
func (t *Thread) FreeOutside() {
	for _, entry := range slices.Clone(t.Interp.life.watched) {
		if owner, ok := entry.object.Value().Go().(interface{ Free(*Thread) }); ok {
			owner.Free(t)
		}
	}
}
