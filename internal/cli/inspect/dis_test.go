package inspect

import (
	"os"
	"strings"
	"testing"
)

func TestDis(t *testing.T) {
	const sample = "../../dis/testdata/sample-"
	pyc, err := os.ReadFile(sample + "3.7.pyc")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		args, stdin string
		status      int
		want        string
	}{
		{sample + "3.7.pyc", "", 0, "  9           0 SETUP_LOOP"},
		{sample + "3.13.pyc --offsets", "", 0, "  0          0       RESUME"},
		{"--source --only find " + sample + "3.13.pyc", "", 0, "\n#         for item in self.items[1:2]:\n   9 "},
		{"--format xdis " + sample + "3.7.pyc", "", 0, "#    0: os.path\n"},
		{"--format xdis " + sample + "3.7.pyc", "", 0, "\n  2:           0 LOAD_CONST           (0)\n"},
		{"--json " + sample + "2.7.pyc", "", 0, `{"python":"2.7","magic":62211,`},
		{"--python 3.7 -", string(pyc[16:]), 0, "SETUP_LOOP"},
		{"--help", "", 0, "usage: pitu dis"},
		{"-", string(pyc[16:]), 1, "name its version with --python"},
		{"-", string(pyc[:100]), 1, "truncated Python 3.7 .pyc: it ends at byte 100"},
		{"--python 3.8 -", string(pyc), 1, "a Python 3.7 .pyc, not 3.8"},
		{"--python 3.8 -c pass", "", 1, "supply a .pyc"},
		{"--only lost -", string(pyc), 1, `no function or class named "lost"`},
		{"--compare 3.7,3.13 -", string(pyc), 1, "needs source"},
		{"missing.py", "", 1, "missing.py"},
		{"--python 3.2 -c pass", "", 2, "known versions"},
		{"", "", 2, "give one file"},
	} {
		var stdout, stderr strings.Builder
		status := Dis(strings.Fields(c.args), strings.NewReader(c.stdin), &stdout, &stderr)
		got := stdout.String()
		if c.status != 0 {
			got = stderr.String()
		}
		if status != c.status || !strings.Contains(got, c.want) || strings.Count(stderr.String(), "\n") != min(c.status, 1) {
			t.Errorf("pitu dis %s: status %d\n%s%s", c.args, status, &stdout, &stderr)
		}
	}
}
