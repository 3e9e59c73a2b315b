package main

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	tableFile  = "docs/compatibility.md"
	tableStart = "<!-- written by tools/conform -update -->\n"
	tableEnd   = "<!-- end -->\n"
	perRow     = 3
)

type score struct{ passed, counted int }

// percent rounds down, so that only a clean run shows 100.
func (s score) percent() float64 { return float64(1000*s.passed/max(s.counted, 1)) / 10 }

var tableCell = regexp.MustCompile("`([\\w.]+)` \\| (\\d+)/(\\d+)")

// updateTable puts the scores of the modules that ran into the documentation, beside those of the others.
func updateTable(modules []*module) error {
	return rewrite(tableFile, func(page string) string {
		before, rest, _ := strings.Cut(page, tableStart)
		old, after, _ := strings.Cut(rest, tableEnd)
		scores := map[string]score{}
		for _, cell := range tableCell.FindAllStringSubmatch(old, -1) {
			passed, _ := strconv.Atoi(cell[2])
			counted, _ := strconv.Atoi(cell[3])
			scores[cell[1]] = score{passed, counted}
		}
		for _, m := range modules {
			scores[m.name] = score{len(m.outcomes) - len(m.failures()), len(m.outcomes)}
		}
		return before + tableStart + tables(selectModules(nil), scores) + tableEnd + after
	})
}

// tables gives the totals of the groups, and then a table of the modules of each.
func tables(listed []*module, scores map[string]score) string {
	var groups []string
	totals, cells := map[string]score{}, map[string][]string{}
	for _, m := range listed {
		if cells[m.group] == nil {
			groups = append(groups, m.group)
		}
		s, total := scores[m.name], totals[m.group]
		totals[m.group] = score{total.passed + s.passed, total.counted + s.counted}
		cells[m.group] = append(cells[m.group], fmt.Sprintf(" `%s` | %d/%d |", m.name, s.passed, s.counted))
	}
	var summary, details strings.Builder
	summary.WriteString("\n| Group | Passed | Counted | Share |\n|---|--:|--:|--:|\n")
	for _, group := range groups {
		total := totals[group]
		fmt.Fprintf(&summary, "| %s | %d | %d | %.1f%% |\n", group, total.passed, total.counted, total.percent())
		fmt.Fprintf(&details, "\n### Group %s\n\n|%s\n|%s\n", group, strings.Repeat(" Module | Passed |", perRow), strings.Repeat("---|--:|", perRow))
		for row := range slices.Chunk(cells[group], perRow) {
			fmt.Fprintf(&details, "|%s%s\n", strings.Join(row, ""), strings.Repeat(" | |", perRow-len(row)))
		}
	}
	return summary.String() + details.String() + "\n"
}
