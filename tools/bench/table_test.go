package main

import (
	"strings"
	"testing"
)

func TestMeansLeaveOutWhatWasNotComparable(t *testing.T) {
	var out strings.Builder
	table := newTable(&out, []rival{{name: "A"}, {name: "B"}})
	table.add("one", cost{1, 1, 4}, []cost{{2, 1, 1}, {}}, true)
	table.add("two", cost{1, 1, 1}, []cost{{8, 9, 1}, {5, 6, 2}}, true)
	table.add("apart", cost{1, 1, 1}, []cost{{99, 99, 99}, {99, 99, 99}}, false)
	table.finish()
	const want = "mean**|||4.00x|3.00x|2.00x|5.00x|6.00x|0.50x|"
	if !strings.Contains(strings.ReplaceAll(out.String(), " ", ""), want) {
		t.Errorf("no %s in\n%s", want, &out)
	}
}
