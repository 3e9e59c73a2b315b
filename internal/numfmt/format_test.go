package numfmt

import (
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/pitu/pitu/internal/cpython"
)

// TestSpecsAgreeWithCPython replays the seeded calls of testdata/specs.py.
func TestSpecsAgreeWithCPython(t *testing.T) {
	cases, err := exec.Command(cpython.Require(t, "3.13").Exe, "-X", "utf8", "testdata/specs.py").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(cases)) {
		f := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		n, _ := strconv.ParseInt(f[1], 10, 64)
		re, _ := strconv.ParseFloat(f[1], 64)
		im, _ := strconv.ParseFloat(f[2], 64)
		var spec Spec
		var got []byte
		switch f[0] {
		case "int":
			err = spec.Parse(f[3], 'd')
			got = spec.AppendInt(nil, n)
		case "float":
			err = spec.Parse(f[3], 0)
			got = spec.AppendFloat(nil, re)
		default:
			err = spec.Parse(f[3], 0)
			got = spec.AppendComplex(nil, complex(re, im))
		}
		if err != nil || string(got) != f[4] {
			t.Errorf("%q: got %q, %v", f, got, err)
		}
	}
}
