package sqlite_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pitu/pitu"
	"github.com/pitu/pitu/sqlite"
)

func ExampleWith() {
	py, err := pitu.New(sqlite.With(pitu.Options{}))
	if err != nil {
		log.Fatal(err)
	}
	defer py.Close()
	v, err := py.Run(context.Background(), `
import sqlite3
sqlite3.connect(":memory:").execute("select 6 * ?", (7,)).fetchone()[0]`)
	fmt.Println(v, err)
	// Output: 42 <nil>
}

// run returns a program's result, or its error, as text.
func run(t *testing.T, o pitu.Options, source string) string {
	t.Helper()
	py, err := pitu.New(o)
	if err != nil {
		t.Fatal(err)
	}
	defer py.Close()
	v, err := py.Run(t.Context(), "import sqlite3\n"+source)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(v)
}

func TestInSandbox(t *testing.T) {
	folder, outside := t.TempDir(), filepath.ToSlash(filepath.Join(t.TempDir(), "x.db"))
	root, err := os.OpenRoot(folder)
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	o := sqlite.With(pitu.Options{
		Writable: map[string]*os.Root{"/data": root}, Env: map[string]string{"OUT": outside},
		Limits: pitu.Limits{Steps: 5_000_000, Memory: 16 << 20},
	})
	const (
		start   = "import os; out = os.environ['OUT']; db = sqlite3.connect('/data/a.db', timeout=0)\n"
		endless = "with recursive n(i) as (select 1 union all select i + 1 from n) "
	)
	for _, c := range []struct{ source, want string }{
		{"db.executescript('create table t(x); insert into t values (1), (2)'); 'made'", "made"},
		{"db.execute('select sum(x) from t').fetchone()[0]", "3"},
		{"db.execute('delete from t'); sqlite3.connect('/data/a.db', timeout=0).execute('delete from t')", "database is locked"},
		{"sqlite3.connect(out)", "unable to open database file"},
		{"sqlite3.connect(f'file:{out}?vfs=os', uri=True)", "unable to open database file"},
		{"db.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 5); db.execute('attach ? as x', (f'file:{out}?vfs=os',))", "too many attached"},
		{"db.execute('vacuum into ?', (f'file:{out}?vfs=os',))", "too many attached"},
		{"db.execute('" + endless + "select count(*) from n')", "step"},
		{"sqlite3.connect(':memory:').execute('create table t as " + endless + "select randomblob(100000) from n')", "MemoryError"},
		{"all = [sqlite3.connect(':memory:') for _ in range(100)]", "memory"},
	} {
		if got := run(t, o, start+c.source); !strings.Contains(got, c.want) {
			t.Errorf("%s\ngave %q, want %q", c.source, got, c.want)
		}
	}
	if _, err := os.Stat(outside); err == nil {
		t.Error("a file was made outside the granted folder")
	}
}

func TestOffByDefault(t *testing.T) {
	if got := run(t, pitu.Options{}, ""); !strings.Contains(got, "must turn it on") {
		t.Errorf("got %q", got)
	}
}

func TestCloseFreesOpenDatabases(t *testing.T) {
	mappings := func() int {
		list, err := os.ReadFile("/proc/self/maps")
		if err != nil {
			t.Skip(err)
		}
		return strings.Count(string(list), "\n")
	}
	before := mappings()
	for range 50 {
		if got := run(t, sqlite.With(pitu.Options{}), "rows = sqlite3.connect(':memory:').execute('values (1), (2)'); next(rows)"); got != "(1,)" {
			t.Fatal(got)
		}
	}
	if left := mappings() - before; left > 25 {
		t.Errorf("%d mappings were left", left)
	}
}
