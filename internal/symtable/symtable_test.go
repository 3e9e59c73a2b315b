package symtable

import (
	"slices"
	"testing"

	"github.com/pitu/pitu/internal/syntax"
)

// The errors are tested in package compile, and every binding by its code objects.
func TestBindings(t *testing.T) {
	for _, c := range []struct {
		minor        int
		source, name string
		want         []Binding // from the module inward, through each first child
	}{
		{13, "def f(a):\n def g():\n  def h(): a", "a", []Binding{0, Cell, Free, Free}},
		{13, "def f(a):\n def g():\n  global a\n  def h(): a", "a", []Binding{GlobalExplicit, Local, GlobalExplicit, GlobalImplicit}},
		{13, "class C:\n a = 1\n def m(self): a", "a", []Binding{0, Local, GlobalImplicit}},
		{13, "class _C:\n def m(__a): pass", "_C__a", []Binding{0, 0, Local}},
		{13, "class C:\n def m(self): super()", "__class__", []Binding{0, 0, Free}},
		{13, "def f(a): [a for b in c]", "a", []Binding{0, Local}},
		{7, "def f(a): [a for b in c]", "a", []Binding{0, Cell, Free}},
		{13, "def f(): (a := b for b in c)", "a", []Binding{0, Cell, Free}},
		{13, "def f[T](): T", "T", []Binding{0, Cell, Free}},
	} {
		mod, err := syntax.Parse([]byte(c.source), "x.py", syntax.Options{Minor: c.minor})
		if err != nil {
			t.Fatal(err)
		}
		table, err := Build(mod, "x.py", Options{Minor: c.minor})
		if err != nil {
			t.Fatal(err)
		}
		var got []Binding
		for scopes := []*Scope{table.Top}; len(scopes) > 0; scopes = scopes[0].Children {
			got = append(got, scopes[0].BindingOf(c.name))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s in %q under 3.%d: got %v, want %v", c.name, c.source, c.minor, got, c.want)
		}
	}
}
