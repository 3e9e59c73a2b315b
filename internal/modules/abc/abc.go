// Package abc is the module _abc: the half of abc.ABCMeta that answers
// isinstance() and issubclass(), and remembers the answers.
package abc

import (
	"maps"
	"slices"

	"github.com/pitu/pitu/internal/object"
)

// The native half of abc.ABCMeta.
//
//py:module Module _abc

var (
	nameImpl            = object.Name("_abc_impl")
	nameFlags           = object.Name("__abc_tpflags__")
	nameAbstractMethods = object.Name("__abstractmethods__")
	nameSubclassCheck   = object.Name("__subclasscheck__")
	nameSubclassHook    = object.Name("__subclasshook__")
	nameSubclasses      = object.Name("__subclasses__")
)

// registrations counts the calls of register(), each of which may turn a "no" into a "yes".
type registrations struct{ count int }

// asking counts, for each thread, the checks of other classes that an abstract class has under way.
type asking struct{ depth map[*object.Thread]int }

// ask runs a check that this package makes of its own accord.
func ask[T any](t *object.Thread, check func() (T, error)) (T, error) {
	a := object.State[asking](t)
	if a.depth == nil {
		a.depth = map[*object.Thread]int{}
	}
	a.depth[t]++
	result, err := check()
	if a.depth[t]--; a.depth[t] == 0 {
		delete(a.depth, t)
	}
	return result, err
}

// checksUnderWay reports whether the running check is one that an abstract class makes in passing.
// A protocol answers those, where it would refuse a program.
//
//py:def _checks_under_way()
func checksUnderWay(t *object.Thread) bool { return object.State[asking](t).depth[t] > 0 }

// record is what an abstract class knows of other classes.
//
//py:type RecordType _abc._abc_data
type record struct {
	object.Header
	registered []object.TypeRef
	answers    map[object.TypeRef]bool
	asOf       int // the count of registrations for which the negative answers hold
	pruneAt    int
}

func recordOf(t *object.Thread, cls object.Value) (*record, error) {
	v, err := t.GetAttr(cls, nameImpl)
	if err != nil {
		return nil, err
	}
	r, ok := object.As[record](v, RecordType)
	if !ok {
		return nil, t.Raise(object.TypeError, "_abc_impl is set to a wrong type")
	}
	return r, nil
}

func (r *record) recall(t *object.Thread, cls *object.Type) (answer, known bool) {
	if answer, known = r.answers[cls.Ref()]; answer {
		return true, true
	}
	if now := cacheToken(t); r.asOf != now {
		maps.DeleteFunc(r.answers, func(_ object.TypeRef, answer bool) bool { return !answer })
		r.asOf, known = now, false
	}
	return false, known
}

func (r *record) remember(cls *object.Type, answer bool) {
	if r.answers == nil {
		r.answers = map[object.TypeRef]bool{}
	}
	if len(r.answers) > r.pruneAt {
		maps.DeleteFunc(r.answers, func(ref object.TypeRef, _ bool) bool { return ref.Type() == nil })
		r.pruneAt = 2*len(r.answers) + 64
	}
	r.answers[cls.Ref()] = answer
}

// cacheToken returns a number that changes at each call of register().
//
//py:def get_cache_token()
func cacheToken(t *object.Thread) int { return object.State[registrations](t).count }

// setUp finds a new class's abstract methods, and gives it its caches.
//
//py:def _abc_init(self, /)
func setUp(t *object.Thread, cls *object.Type) error {
	abstract, own := t.NewList(), t.TypeDict(cls)
	note := func(name, v object.Value) error {
		marked, err := t.IsAbstract(v)
		if marked {
			err = abstract.Append(t, name)
		}
		return err
	}
	for name, v := range own.All() {
		if err := note(name, v); err != nil {
			return err
		}
	}
	for _, base := range cls.Bases(t).Items {
		if err := eachAbstractName(t, base, func(name object.AttrName) error {
			v, err := t.FindAttr(cls.Value(), name.Str)
			if err != nil {
				return err
			}
			return note(name.Value(), v)
		}); err != nil {
			return err
		}
	}
	names, err := t.Call(object.FrozenSetType.Value(), abstract.Value())
	if err == nil {
		err = t.SetAttr(cls.Value(), nameAbstractMethods, names)
	}
	if err == nil {
		r := object.New[record](t, RecordType)
		r.asOf = cacheToken(t)
		err = t.SetAttr(cls.Value(), nameImpl, r.Value())
	}
	if flags := own.GetStr(nameFlags); err == nil && !flags.IsNil() {
		err = adoptFlags(t, cls, flags)
	}
	return err
}

func eachAbstractName(t *object.Thread, cls object.Value, f func(object.AttrName) error) error {
	names, err := t.FindAttr(cls, nameAbstractMethods)
	if names.IsNil() {
		return err
	}
	return t.Iterate(names, func(v object.Value) error {
		var name object.AttrName
		if err := name.FromPython(t, v); err != nil {
			return err
		}
		return f(name)
	})
}

const collectionFlags = object.FlagSequence | object.FlagMapping

// adoptFlags makes cls match sequence or mapping patterns, as its __abc_tpflags__ asks.
func adoptFlags(t *object.Thread, cls *object.Type, flags object.Value) error {
	if flags.IsInt() {
		switch flag := object.TypeFlags(flags.Int()) & collectionFlags; flag {
		case collectionFlags:
			return t.Raise(object.TypeError, "__abc_tpflags__ cannot be both Py_TPFLAGS_SEQUENCE and Py_TPFLAGS_MAPPING")
		case object.FlagSequence, object.FlagMapping:
			t.SetCollectionFlag(cls, flag)
		}
	}
	return t.GenericSetAttr(cls.Value(), nameFlags, object.Value{})
}

// register makes a class count as a subclass of an abstract one.
//
//py:def _abc_register(self, subclass, /)
func register(t *object.Thread, self, subclass object.Value) (object.Value, error) {
	sub, ok := object.AsType(subclass)
	if !ok {
		return subclass, t.Raise(object.TypeError, "Can only register classes")
	}
	if already, err := ask(t, func() (bool, error) { return t.IsSubclass(subclass, self) }); already || err != nil {
		return subclass, err
	}
	cycle, err := ask(t, func() (bool, error) { return t.IsSubclass(self, subclass) })
	if cycle {
		err = t.Raise(object.RuntimeError, "Refusing to create an inheritance cycle")
	}
	if err != nil {
		return subclass, err
	}
	r, err := recordOf(t, self)
	if err != nil {
		return subclass, err
	}
	r.registered = append(r.registered, sub.Ref())
	object.State[registrations](t).count++
	if cls, ok := object.AsType(self); ok && cls.Flags&collectionFlags != 0 {
		t.SetCollectionFlag(sub, cls.Flags&collectionFlags)
	}
	return subclass, nil
}

// instanceCheck is isinstance() for an abstract class.
//
//py:def _abc_instancecheck(self, instance, /)
func instanceCheck(t *object.Thread, self, instance object.Value) (object.Value, error) {
	r, err := recordOf(t, self)
	if err != nil {
		return object.Value{}, err
	}
	claimed, err := t.ClaimedClass(instance)
	if err != nil {
		return object.Value{}, err
	}
	own := instance.Type()
	if claimed != own.Value() && !claimed.IsNil() {
		result, err := ask(t, func() (object.Value, error) { return t.CallMethod(self, nameSubclassCheck, claimed) })
		if err != nil {
			return result, err
		}
		if truth, err := t.Truth(result); truth || err != nil {
			return result, err
		}
	} else if answer, known := r.recall(t, own); known {
		return object.Bool(answer), nil
	}
	return ask(t, func() (object.Value, error) { return t.CallMethod(self, nameSubclassCheck, own.Value()) })
}

// subclassCheck is issubclass() for an abstract class.
//
//py:def _abc_subclasscheck(self, subclass, /)
func subclassCheck(t *object.Thread, self, subclass object.Value) (bool, error) {
	sub, ok := object.AsType(subclass)
	if !ok {
		return false, t.Raise(object.TypeError, "issubclass() arg 1 must be a class")
	}
	r, err := recordOf(t, self)
	if err != nil {
		return false, err
	}
	answer, known := r.recall(t, sub)
	if !known {
		if answer, err = ask(t, func() (bool, error) { return r.decide(t, self, sub) }); err == nil {
			r.remember(sub, answer)
		}
	}
	return answer, err
}

func (r *record) decide(t *object.Thread, self object.Value, sub *object.Type) (bool, error) {
	switch verdict, err := t.CallMethod(self, nameSubclassHook, sub.Value()); {
	case err != nil || verdict.IsBool():
		return verdict == object.True, err
	case !verdict.IsNotImplemented():
		return false, t.Raise(object.AssertionError, "__subclasshook__ must return either False, True, or NotImplemented")
	}
	if cls, ok := object.AsType(self); ok && sub.IsSubtype(cls) || slices.Contains(r.registered, sub.Ref()) {
		return true, nil
	}
	for _, ref := range r.registered {
		if cls := ref.Type(); cls != nil {
			if found, err := t.IsSubclass(sub.Value(), cls.Value()); found || err != nil {
				return found, err
			}
		}
	}
	children, err := t.CallMethod(self, nameSubclasses)
	if err != nil {
		return false, err
	}
	list, ok := object.AsList(children)
	if !ok {
		return false, t.Raise(object.TypeError, "__subclasses__() must return a list")
	}
	return t.IsSubclass(sub.Value(), t.NewTuple(list.Items...).Value())
}

// resetRegistry forgets the classes that were registered.
//
//py:def _reset_registry(self, /)
func resetRegistry(t *object.Thread, self object.Value) error {
	r, err := recordOf(t, self)
	if err == nil {
		r.registered = nil
	}
	return err
}

// resetCaches forgets the answers that were given.
//
//py:def _reset_caches(self, /)
func resetCaches(t *object.Thread, self object.Value) error {
	r, err := recordOf(t, self)
	if err == nil {
		r.answers = nil
	}
	return err
}

// dump returns sets of weak references to the classes that were registered,
// accepted and refused, and the cache token of the refusals.
//
//py:def _get_dump(self, /)
func dump(t *object.Thread, self object.Value) (*object.Tuple, error) {
	r, err := recordOf(t, self)
	if err != nil {
		return nil, err
	}
	newRef, err := t.ImportFrom("_weakref", "ref")
	sets := [...]*object.Set{t.NewSet(), t.NewSet(), t.NewSet()}
	add := func(set *object.Set, ref object.TypeRef) {
		if cls := ref.Type(); cls != nil && err == nil {
			var weak object.Value
			if weak, err = t.Call(newRef, cls.Value()); err == nil {
				err = set.Add(t, weak)
			}
		}
	}
	for _, ref := range r.registered {
		add(sets[0], ref)
	}
	for ref, answer := range r.answers {
		add(sets[2-object.Bool(answer).Int()], ref)
	}
	return t.NewTuple(sets[0].Value(), sets[1].Value(), sets[2].Value(), object.Int(r.asOf)), err
}
