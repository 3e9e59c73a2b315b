package main

import (
	"strings"
	"testing"

	"github.com/pitu/pitu/internal/cpython"
)

func TestCodeEqualsCPythons(t *testing.T) {
	for release := range strings.SplitSeq(releases, ",") {
		t.Run(release, func(t *testing.T) {
			python := cpython.Require(t, release)
			corners := []string{"../../internal/compile/testdata"}
			for _, c := range []check{{sample: 25, seed: 1}, {paths: corners}, {paths: corners, optimize: 2}} {
				c.python, c.cache = python, t.TempDir()
				var report strings.Builder
				if equal, total, err := c.run(&report); err != nil || total == 0 || equal < total {
					t.Errorf("%d of %d files are equal, error %v\n%s", equal, total, err, &report)
				}
			}
		})
	}
}
