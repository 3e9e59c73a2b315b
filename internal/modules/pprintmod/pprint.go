// Package pprintmod is module _pprint: the text of plain data on one line, which pprint needs of every value that it lays out.
package pprintmod

import (
	"cmp"
	"errors"
	"slices"

	"github.com/pitu/pitu/internal/object"
)

// The native half of pprint.
//
//py:module Module _pprint

// maxDepth is where a value is taken to hold itself.
const maxDepth = 40

// errUnusual leaves a value to the general code in Python.
var errUnusual = errors.New("the value is not plain")

type flattener struct {
	t      *object.Thread
	around *object.Dict
	sorted bool
	out    []byte
}

// flat returns a value on one line. It returns None if that holds a subclass of a container, keys that are
// not all strs or all ints, itself, or a container whose id is in context.
//
//py:def flat(object, context, sort_dicts, /)
func flat(t *object.Thread, v object.Value, context *object.Dict, sorted bool) (*object.Str, error) {
	f := flattener{t, context, sorted, make([]byte, 0, 128)}
	if err := f.add(v, 0); err == errUnusual {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return t.CopyStr(f.out), nil
}

func (f *flattener) add(v object.Value, depth int) (err error) {
	t := f.t
	if f.out, err = t.Grow(f.out, 8); err != nil {
		return err
	}
	if kind := v.Shape().Kind; kind != object.KindList && kind != object.KindTuple && kind != object.KindDict {
		f.out, err = t.AppendRepr(f.out, v)
		return cmp.Or(err, t.Step(1))
	}
	if seen, err := f.around.Get(t, t.NewUint(v.ID())); !seen.IsNil() || err != nil || depth == maxDepth {
		return cmp.Or(err, errUnusual)
	}
	switch {
	case v.IsExactList():
		return f.addItems(object.Cast[object.List](v), "[]", ", ", depth)
	case v.IsExactTuple() && len(object.Cast[object.List](v).Items) == 1:
		return f.addItems(object.Cast[object.List](v), "(,)", ", ", depth)
	case v.IsExactTuple():
		return f.addItems(object.Cast[object.List](v), "()", ", ", depth)
	case !v.IsExactDict():
		return errUnusual
	}
	items, err := f.itemsOf(object.Cast[object.Dict](v))
	if err != nil {
		return err
	}
	defer t.Unpin(t.Pin(items.Value()))
	return f.addItems(items, "{}", ": ", depth)
}

// addItems writes a list, or a tuple, which has the same layout. oddGap comes before every second item.
func (f *flattener) addItems(list *object.List, brackets, oddGap string, depth int) error {
	f.out = append(f.out, brackets[0])
	for i := 0; i < len(list.Items); i++ {
		if i%2 == 1 {
			f.out = append(f.out, oddGap...)
		} else if i > 0 {
			f.out = append(f.out, ", "...)
		}
		if err := f.add(list.Items[i], depth+1); err != nil {
			return err
		}
	}
	f.out = append(f.out, brackets[1:]...)
	return f.t.Step(1)
}

// itemsOf lists each key of a dict and then its value.
func (f *flattener) itemsOf(d *object.Dict) (*object.List, error) {
	if err := f.t.Reserve(d.Len(), 4*object.ValueSize); err != nil {
		return nil, err
	}
	pairs, strs, ints := make([][2]object.Value, 0, 8), true, true
	for key, v := range d.All() {
		pairs, strs, ints = append(pairs, [2]object.Value{key, v}), strs && key.IsExactStr(), ints && key.IsInt()
	}
	switch {
	case !f.sorted || len(pairs) < 2:
	case strs:
		slices.SortFunc(pairs, func(a, b [2]object.Value) int {
			return cmp.Compare(object.Cast[object.Str](a[0]).String(), object.Cast[object.Str](b[0]).String())
		})
	case ints:
		slices.SortFunc(pairs, func(a, b [2]object.Value) int { return cmp.Compare(a[0].Int(), b[0].Int()) })
	default:
		return nil, errUnusual
	}
	items := f.t.NewListSized(2 * len(pairs))
	for i, pair := range pairs {
		items.Items[2*i], items.Items[2*i+1] = pair[0], pair[1]
	}
	return items, nil
}
