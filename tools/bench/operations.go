package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A section of a file in bench/operations holds the cases of one module or type:
//
//	== json 3 3000
//	import json
//	text = json.dumps(list(range(n)))
//	-- loads: json.loads(text)
//
// The heading gives a small and a large n. The lines under it are run afresh for
// each case and size, and then the case's expression is timed.
type section struct {
	Name  string
	Sizes [2]int
	Setup string
	Cases []operation
}

type operation struct {
	Name, Expression string
}

func parseSections(text string) ([]section, error) {
	var sections []section
	for _, part := range strings.Split("\n"+text, "\n== ")[1:] {
		var s section
		heading, body, _ := strings.Cut(part, "\n")
		if _, err := fmt.Sscan(heading, &s.Name, &s.Sizes[0], &s.Sizes[1]); err != nil {
			return nil, fmt.Errorf("heading %q: %w", heading, err)
		}
		for line := range strings.Lines(body) {
			if rest, ok := strings.CutPrefix(line, "-- "); ok {
				name, expression, _ := strings.Cut(rest, ":")
				s.Cases = append(s.Cases, operation{name, strings.TrimSpace(expression)})
			} else {
				s.Setup += line
			}
		}
		sections = append(sections, s)
	}
	return sections, nil
}

// only keeps the cases that the names choose: each is a file's, a section's, or SECTION/CASE.
func (s section) only(file string, names []string) section {
	if len(names) > 0 && !slices.Contains(names, file) && !slices.Contains(names, s.Name) {
		s.Cases = slices.DeleteFunc(s.Cases, func(c operation) bool { return !slices.Contains(names, s.Name+"/"+c.Name) })
	}
	return s
}

// compareSection prints a row for each case, and returns the geometric mean of their ratios.
func (c comparison) compareSection(s section, runs int) (mean float64, err error) {
	mean = 1
	err = c.timeSection(s, func(op operation, both timers) error {
		row := fmt.Sprintf("| %-32s |", s.Name+"/"+op.Name)
		for _, size := range s.Sizes {
			got, err := both.time(s.Setup, op.Expression, size, runs)
			if err != nil {
				return err
			}
			mean *= math.Pow(got.ratio(), 1/float64(len(s.Cases)*len(s.Sizes)))
			row += fmt.Sprintf(" %9.2f | %6.2fx |", got.own*1e6, got.ratio())
		}
		fmt.Println(row)
		return nil
	})
	return mean, err
}

// readSections returns the chosen cases of the files in a folder.
func readSections(folder string, names []string) (chosen []section, err error) {
	files, err := filepath.Glob(filepath.Join(folder, "*.txt"))
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		sections, err := parseSections(string(text))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		for _, s := range sections {
			if s = s.only(filepath.Base(file), names); len(s.Cases) > 0 {
				chosen = append(chosen, s)
			}
		}
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("no case matches %q", names)
	}
	return chosen, nil
}

// operations prints how each case compares with CPython.
func (c comparison) operations(sections []section, runs int) (failures error) {
	fmt.Print("CPU time of one operation on pitu, and how many times as fast as CPython that is.\n\n")
	fmt.Print("| Case | Small, µs | Small | Large, µs | Large |\n| --- | ---: | ---: | ---: | ---: |\n")
	var means []string
	logSum := 0.0
	for _, s := range sections {
		mean, err := c.compareSection(s, runs)
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", s.Name, err))
			continue
		}
		means = append(means, fmt.Sprintf("%s %.2fx", s.Name, mean))
		logSum += math.Log(mean)
	}
	fmt.Printf("\nGeometric means: %s.\n\nOver these %d: %.2fx.\n", strings.Join(means, ", "), len(means), math.Exp(logSum/float64(len(means))))
	return failures
}
