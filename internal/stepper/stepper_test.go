package stepper

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile"
	"github.com/pitu/pitu/internal/host"
)

const examples = "../../examples/tour"

func example(t testing.TB, name string) string { return read(t, filepath.Join(examples, name)) }

func read(t testing.TB, path string) string {
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

func compiled(t testing.TB, source string, v bc.Version) *bc.Code {
	t.Helper()
	code, err := compile.Source([]byte(source), "test.py", compile.Options{Version: v})
	if err != nil {
		t.Fatal(err)
	}
	return code
}

// closed returns options for a run that reaches nothing but its input.
func closed(input string) Options {
	var o Options
	o.Host, o.Argv = host.NewClosed(strings.NewReader(input), nil, nil), []string{"test.py", "0"}
	return o
}

type jsonStep struct {
	Function, Opname, Exception, Output string
	Offset, Line                        int
	Stack, Frames                       []string
	Blocks                              []struct {
		Type           string
		Handler, Level int
	}
	Changed        map[string]any
	ChangedGlobals map[string]any `json:"changed_globals"`
}

func steps(t testing.TB, code *bc.Code, o Options) (all []jsonStep, result Result) {
	t.Helper()
	var out bytes.Buffer
	result, err := JSONLines(&out, code, o)
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(out.Bytes()) {
		var s jsonStep
		if err := json.Unmarshal(line, &s); err != nil {
			t.Fatalf("%v: %s", err, line)
		}
		all = append(all, s)
	}
	return all, result
}
