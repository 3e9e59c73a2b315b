package main

import (
	"errors"
	"fmt"
)

// growthMargin is how many times CPython's growth a case may show. Caches and noise
// come near it; a quadratic in place of a linear cost would show ten.
const growthMargin = 2

// outgrows compares two pairs of timings, each at a size and at ten times that.
func outgrows(own, other []timing) bool { return growthOf(own) > growthMargin*growthOf(other) }

func growthOf(pair []timing) float64 { return pair[1].seconds / pair[0].seconds }

// growth prints the cases whose time, from the large size to ten times that, grows faster than on CPython.
func (c comparison) growth(sections []section, runs int) (failures error) {
	fmt.Print("| Case | Growth on pitu | Growth on CPython | Times as fast, at the end |\n| --- | ---: | ---: | ---: |\n")
	count, listed := 0, 0
	for _, s := range sections {
		s.Sizes = [2]int{s.Sizes[1], 10 * s.Sizes[1]}
		own, other, err := c.timeBoth(s, 1)
		for i := 0; i < len(s.Cases) && err == nil; i++ {
			if count++; !outgrows(own[2*i:], other[2*i:]) {
				continue
			}
			// Only a suspect is worth more runs.
			suspect := s
			suspect.Cases = s.Cases[i : i+1]
			var a, b []timing
			if a, b, err = c.timeBoth(suspect, runs); err == nil && outgrows(a, b) {
				fmt.Printf("| %-32s | %6.1f | %6.1f | %6.2fx |\n", s.Name+"/"+s.Cases[i].Name, growthOf(a), growthOf(b), b[1].seconds/a[1].seconds)
				listed++
			}
		}
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", s.Name, err))
		}
	}
	fmt.Printf("\n%d of %d cases grow over %d times as fast as on CPython.\n", listed, count, growthMargin)
	return failures
}
