package stepper

import (
	"iter"

	"github.com/pitu/pitu/internal/object"
)

// gaps has, for a few sets whose table starts with many empty slots, where those end.
// A table stays as large as it was, so searching it at each step would make emptying a set quadratic.
type gaps map[*object.Set]gap

type gap struct{ end, items int }

const (
	leastGap = 256
	mostGaps = 16
)

// itemsOf yields a set's items in order. If one has come into the gap and the set has not grown, that comes last.
func (g gaps) itemsOf(set *object.Set) iter.Seq[object.Value] {
	return func(yield func(object.Value) bool) {
		at := 0
		if known := g[set]; set.Len() <= known.items {
			at = known.end
		}
		for left := set.Len(); left > 0; {
			item, after := set.Entry(at)
			if at = after; item.IsNil() {
				at = 0
				continue
			}
			if left == set.Len() {
				g.note(set, after-1)
			}
			if left--; !yield(item) {
				return
			}
		}
	}
}

func (g gaps) note(set *object.Set, end int) {
	if end < leastGap {
		delete(g, set)
		return
	}
	if len(g) > mostGaps {
		clear(g)
	}
	g[set] = gap{end, set.Len()}
}
