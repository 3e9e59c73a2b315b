package main

import (
	"errors"
	"fmt"
)

// growthMargin is how many times CPython's growth a case may show. Caches and noise
// come near it; a quadratic in place of a linear cost would show ten.
const growthMargin = 2

// growth prints the cases whose time, from the large size to ten times that, grows faster than on CPython.
func (c comparison) growth(sections []section, runs int) (failures error) {
	fmt.Print("| Case | Growth on pitu | Growth on CPython | Times as fast, at the end |\n| --- | ---: | ---: | ---: |\n")
	count, listed := 0, 0
	for _, s := range sections {
		err := c.timeSection(s, func(op operation, both timers) (err error) {
			count++
			var before, after timing
			for _, n := range [...]int{1, runs} { // only a suspect is worth more runs
				if before, err = both.time(s.Setup, op.Expression, s.Sizes[1], n); err == nil {
					after, err = both.time(s.Setup, op.Expression, 10*s.Sizes[1], n)
				}
				if err != nil || before.ratio() <= growthMargin*after.ratio() {
					return err
				}
			}
			fmt.Printf("| %-32s | %6.1f | %6.1f | %6.2fx |\n", s.Name+"/"+op.Name, after.own/before.own, after.other/before.other, after.ratio())
			listed++
			return nil
		})
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", s.Name, err))
		}
	}
	fmt.Printf("\n%d of %d cases grow over %d times as fast as on CPython.\n", listed, count, growthMargin)
	return failures
}
