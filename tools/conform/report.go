package main

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

func (m *module) failures() []outcome {
	return slices.DeleteFunc(slices.Clone(m.outcomes), func(o outcome) bool { return o.passed })
}

// report gives the module's row of the table, after its failures if asked.
func (m *module) report(list, tracebacks bool) string {
	var text strings.Builder
	failures := m.failures()
	previous := ""
	for _, o := range failures {
		if list || tracebacks {
			fmt.Fprintf(&text, "FAIL %s %s: %s\n", m.name, o.test, o.cause)
		}
		// A failed import or fixture gives many tests the same traceback.
		if tracebacks && o.detail != "" && o.detail != previous {
			fmt.Fprintf(&text, "    %s\n\n", strings.ReplaceAll(strings.TrimSpace(o.detail), "\n", "\n    "))
		}
		previous = o.detail
	}
	return text.String() + row(m.name, len(m.outcomes), len(failures))
}

func row(name string, counted, failed int) string {
	if counted == 0 {
		return fmt.Sprintf("%-28s no counted tests\n", name)
	}
	passed := counted - failed
	return fmt.Sprintf("%-28s %5d/%-5d %5.1f%%\n", name, passed, counted, score{passed, counted}.percent())
}

func printTotals(modules []*module) {
	if len(modules) < 2 {
		return
	}
	counted, failed := map[string]int{}, map[string]int{}
	for _, m := range modules {
		counted[m.group] += len(m.outcomes)
		failed[m.group] += len(m.failures())
	}
	fmt.Println()
	for _, group := range slices.Sorted(maps.Keys(counted)) {
		fmt.Print(row("["+group+"]", counted[group], failed[group]))
	}
}

// steadyCause drops the addresses and temporary names that differ between runs.
func steadyCause(cause string) string {
	return varying.ReplaceAllString(cause, "...")
}

var varying = regexp.MustCompile(`0x[0-9a-f]{6,}|\S*conform\d+|@test_\d+`)

func printCauses(modules []*module, limit int) {
	count, example := map[string]int{}, map[string]string{}
	for _, m := range modules {
		for _, o := range m.failures() {
			cause := steadyCause(o.cause)
			count[cause]++
			example[cause] = cmp.Or(example[cause], m.name+" "+o.test)
		}
	}
	causes := slices.SortedFunc(maps.Keys(count), func(a, b string) int {
		return cmp.Or(count[b]-count[a], cmp.Compare(a, b))
	})
	for i, cause := range causes[:max(0, min(limit, len(causes)))] {
		if i == 0 {
			fmt.Println("\nCommonest causes of failure:")
		}
		fmt.Printf("%6d  %s  (%s)\n", count[cause], cause, example[cause])
	}
}
