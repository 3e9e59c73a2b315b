package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

//go:embed timer.py
var timer string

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

// A timing is the CPU seconds of one operation, and a checksum of its result.
type timing struct {
	seconds  float64
	checksum uint32
}

// time returns a timing for each case at each size, no worse than those in best.
func (s section) time(exe string, env []string, best []timing) ([]timing, error) {
	description, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	_, out, err := measure(exe, []string{"-c", timer, string(description)}, env)
	if err != nil {
		return nil, err
	}
	timings, lines := make([]timing, len(s.Cases)*len(s.Sizes)), bytes.NewReader(out)
	for i := range timings {
		if _, err := fmt.Fscan(lines, &timings[i].seconds, &timings[i].checksum); err != nil {
			return nil, err
		}
		if best != nil {
			timings[i].seconds = min(timings[i].seconds, best[i].seconds)
		}
	}
	return timings, nil
}

// timeBoth returns the best timings of a section on pitu and on CPython.
func (c comparison) timeBoth(s section, runs int) (own, other []timing, err error) {
	for i := 0; i < runs && err == nil; i++ {
		if other, err = s.time(c.rivals[0].exe, c.env, other); err == nil {
			own, err = s.time(c.pitu, c.env, own)
		}
	}
	return own, other, err
}

// compareSection prints a row for each case, and returns the geometric mean of their ratios.
func (c comparison) compareSection(s section, runs int) (mean float64, err error) {
	own, other, err := c.timeBoth(s, runs)
	if err != nil {
		return 0, err
	}
	mean = 1
	for i, op := range s.Cases {
		fmt.Printf("| %-32s |", s.Name+"/"+op.Name)
		for j := i * len(s.Sizes); j < (i+1)*len(s.Sizes); j++ {
			ratio := other[j].seconds / own[j].seconds
			mean *= math.Pow(ratio, 1/float64(len(own)))
			fmt.Printf(" %9.2f | %6.2fx |", own[j].seconds*1e6, ratio)
			if own[j].checksum != other[j].checksum {
				err = errors.Join(err, fmt.Errorf("%s: the result is not CPython's", op.Name))
			}
		}
		fmt.Println()
	}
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
