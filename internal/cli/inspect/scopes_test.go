package inspect

import (
	"fmt"
	"strings"
	"testing"
)

func TestScopes(t *testing.T) {
	const closure = "def f(a):\n n = 0\n def g():\n  nonlocal n\n  n += len(a)\n return g"
	var many string // more than are followed at once
	for i := range 70 {
		many += fmt.Sprintf(" v%d = 0\n if a: pass\n v%[1]d\n", i)
	}
	for _, c := range []struct{ version, source, want string }{
		{"3.13", closure, "n cell - assigned on line 2, and used by function f.g (line 3)"},
		{"3.13", closure, "n free LOAD_DEREF declared nonlocal on line 4; belongs to function f (line 1)"},
		{"3.13", closure, "len built-in LOAD_GLOBAL"},
		{"3.7", closure, "a free LOAD_DEREF not assigned here"},
		{"3.13", "len = 1\ndef f(): len", "len global LOAD_GLOBAL not assigned here; in the module, assigned on line 1"},
		{"3.13", "class C:\n __x = 1\n __x", "_C__x local LOAD_NAME assigned on line 2"},
		{"3.13", "[i for i in ()]", "i local LOAD_FAST assigned in a comprehension on line 1"},
		{"3.7", "[i for i in ()]", "list comprehension (line 1) i local LOAD_FAST"},
		{"3.13", "def f():\n n += 1", "n local LOAD_FAST_CHECK assigned on line 2 line 2: n can be read before function f assigns it (then UnboundLocalError)"},
		{"3.7", "def f(a):\n if a: n = 1\n return n", "line 3: n can be read before"},
		{"3.13", "def f():\n print(n)\n n = lambda: n", "line 2: n can be read before"},
		{"3.13", "def f(a):\n" + many + " if a: del v69\n v69", "line 213: v69 can be read before"},
		{"3.13", "def f(n):\n try:\n  del n\n  g()\n except E: n", "line 5: n can be read before"},
		{"3.13", "def f(n):\n try: g(); del n\n except E: n", "n local LOAD_FAST"},
		{"3.13", "try: f()\nexcept E as e: pass\ne", "line 3: e can be read before module assigns it (then NameError)"},
	} {
		var stdout strings.Builder
		status := Scopes([]string{"--python", c.version, "-c", c.source}, nil, &stdout, t.Output())
		got := strings.Join(strings.Fields(stdout.String()), " ")
		if status != 0 || !strings.Contains(got, c.want) || strings.Contains(got, "can be read") != strings.Contains(c.want, "can be read") {
			t.Errorf("%q under %s: status %d, want %q in\n%s", c.source, c.version, status, c.want, &stdout)
		}
	}
}
