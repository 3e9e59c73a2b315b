package mergesort

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

// sample returns entries in runs of random length and direction, with ranks of a random width.
func sample(r *rand.Rand) []Entry {
	entries := make([]Entry, r.IntN(1<<r.IntN(13)+1))
	width := r.IntN(64)
	for i := range entries {
		entries[i].Rank = r.Uint64() >> width
	}
	for rest, longest := entries, 1<<r.IntN(12); len(rest) > 0; {
		n := min(1+r.IntN(longest), len(rest))
		if slices.SortFunc(rest[:n], byRank); r.IntN(3) == 0 {
			slices.Reverse(rest[:n])
		}
		rest = rest[n:]
	}
	for i := range entries {
		entries[i].Index = i
	}
	return entries
}

func byRank(a, b Entry) int { return cmp.Compare(a.Rank, b.Rank) }

func TestSortsAreStable(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for round := range 500 {
		want := sample(r)
		compared, ranked := slices.Clone(want), slices.Clone(want)
		slices.SortStableFunc(want, byRank)
		Sort(compared, func(a, b Entry) bool { return a.Rank < b.Rank })
		ByRank(ranked)
		if !slices.Equal(compared, want) || !slices.Equal(ranked, want) {
			t.Fatalf("round %d: wrong order of %d entries", round, len(want))
		}
	}
}

func TestInconsistentOrderLosesNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for round := range 500 {
		want, bias := sample(r), r.Float64()
		got := slices.Clone(want)
		Sort(got, func(_, _ Entry) bool { return r.Float64() < bias })
		slices.SortFunc(got, func(a, b Entry) int { return a.Index - b.Index })
		if !slices.Equal(got, want) {
			t.Fatalf("round %d: entries were lost", round)
		}
	}
}
