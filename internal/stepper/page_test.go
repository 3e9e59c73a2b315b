package stepper

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/flowgraph"
	"github.com/pitu/pitu/internal/host"
)

func TestEveryOpcodeHasItsSentence(t *testing.T) {
	book := readSentences()
	// These are in the tables, but no compiler leaves them in code.
	unused := []string{"CACHE", "RESERVED", "INTERPRETER_EXIT", "ENTER_EXECUTOR", "EXIT_INIT_CHECK"}
	for _, v := range bc.Versions {
		for number := range 256 {
			op := v.Op(byte(number))
			if name := op.String(); !v.Runnable() || op == bc.Invalid || strings.HasPrefix(name, "INSTRUMENTED_") || slices.Contains(unused, name) {
				continue
			}
			if _, ok := book[op.String()]; !ok {
				t.Errorf("%v has no sentence for %v", v, op)
			}
		}
	}
	blanks := func(text string) []string {
		return slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(`\{\w+\}`).FindAllString(text, -1))))
	}
	for key, s := range book {
		if !strings.HasSuffix(s.English, ".") || !strings.HasSuffix(s.Chinese, "。") || !slices.Equal(blanks(s.English), blanks(s.Chinese)) {
			t.Errorf("the sentences of %s do not match: %q and %q", key, s.English, s.Chinese)
		}
	}
}

// runsOf makes a page, and takes its runs out again.
func runsOf(t *testing.T, source string, o PageOptions) (runs []pageRun, recordings []recording) {
	var page bytes.Buffer
	if _, err := Page(&page, Program{Code: compiled(t, source, bc.V313), Source: []byte(source)}, o); err != nil {
		t.Fatal(err)
	}
	_, data, _ := bytes.Cut(page.Bytes(), []byte(`type="application/json">`))
	var b book
	if err := json.NewDecoder(bytes.NewReader(data)).Decode(&b); err != nil {
		t.Fatal(err)
	}
	for _, run := range b.Runs {
		if unzipper, err := gzip.NewReader(bytes.NewReader(run.Recording)); err == nil {
			var r recording
			if err := json.NewDecoder(unzipper).Decode(&r); err != nil {
				t.Fatal(err)
			}
			recordings = append(recordings, r)
		}
	}
	return b.Runs, recordings
}

func TestEachVersionGetsTheSameInput(t *testing.T) {
	var stdout strings.Builder
	o := PageOptions{Options: closed("Ann\nBob\n")}
	o.Stdout = &stdout
	_, recordings := runsOf(t, "import _random\nprint(input(), _random.Random().random())", o)
	if len(recordings) != 3 {
		t.Fatalf("there are %d runs", len(recordings))
	}
	for _, r := range recordings {
		text := ""
		for _, piece := range r.Output {
			text += piece.Text
		}
		if text != "Ann\n"+stdout.String() {
			t.Errorf("a run has %q, and the terminal %q", text, &stdout)
		}
	}
}

func TestProgramThatWritesRunsOnce(t *testing.T) {
	for rerun, want := range map[bool]string{false: "x", true: "xxx"} {
		path := filepath.Join(t.TempDir(), "log")
		o := PageOptions{Rerun: rerun}
		o.Host = host.OS()
		runs, _ := runsOf(t, "open("+strconv.Quote(path)+", 'a').write('x')", o)
		if got, _ := os.ReadFile(path); string(got) != want || (runs[0].Action == "") != rerun {
			t.Errorf("with rerun %v the file has %q, and the action is %q", rerun, got, runs[0].Action)
		}
	}
}

func TestLimitsOfAPage(t *testing.T) {
	source := "globals().update({f'n{i}': i for i in range(1500)})\nprint('x' * 3_000_000)\nn0" + strings.Repeat(" + n0", 300)
	all, _ := steps(t, compiled(t, source, bc.V313), closed(""))
	names := map[string]any{}
	for _, step := range all {
		maps.Copy(names, step.Changed)
	}
	if names["n900"] != "900" || names["n1000"] != nil {
		t.Errorf("%d names are followed", len(names))
	}
	_, recordings := runsOf(t, source, PageOptions{Options: closed("")})
	if output := recordings[0].Output; len(output) != 2 || len(output[0].Text) != 1<<20 || output[1].Stream != -1 {
		t.Errorf("the output is kept in %d pieces", len(output))
	}
	files := &library{}
	files.add("test.py", []byte(source))
	if deepest := slices.MaxFunc(files.files[0].Tree, func(a, b item) int { return a.Depth - b.Depth }); deepest.Depth != 200 {
		t.Errorf("the tree is %d levels deep", deepest.Depth)
	}
}

func TestRecordingHasAllOfADeepStack(t *testing.T) {
	_, recordings := runsOf(t, "["+strings.Repeat("1, 2, 3, ", 100)+"]", PageOptions{Options: closed("")})
	r, got := recordings[0], "" // of 3.7, which pushes each item
	for top := r.Steps[300*stepWidth+2]; top >= 0; top = r.Slots[3*top] {
		got = r.Texts[r.Slots[3*top+1]] + got
	}
	if got != strings.Repeat("123", 100) {
		t.Errorf("the stack is %s", got)
	}
}

// walker is a sink that checks each move of a frame against its flow graph.
type walker struct {
	reported
	t      *testing.T
	graphs map[*listing]*flowgraph.Graph
	last   map[*frame]int
	moves  int
}

func (k *walker) step(w *watcher, f *frame) error {
	if k.graphs[f.listing] == nil {
		k.graphs[f.listing] = flowgraph.New(w.units[f.Code], nil)
	}
	g, to := k.graphs[f.listing], f.row.index
	from, moved := k.last[f]
	k.last[f] = to
	if !moved || g.BlockOf[from] == g.BlockOf[to] && to >= from {
		return nil
	}
	if r := f.Rows[from]; r.Op == bc.FOR_ITER && f.Code.Version >= bc.V312 && to > from+1 && f.Rows[to-1].Offset >= r.Target {
		if end := f.at(r.Target).index; to-end <= 2 {
			to = end // it skips the END_FOR that it names
		}
	}
	k.moves++
	if !slices.ContainsFunc(g.Edges, func(e flowgraph.Edge) bool { return e.From == g.BlockOf[from] && e.To == g.BlockOf[to] }) {
		k.t.Fatalf("%v: %s went from %v at %d to %d, which is no edge", f.Code.Version, f.name, f.Rows[from].Op, f.Rows[from].Offset, f.row.Offset)
	}
	return nil
}

func TestRunsKeepToTheFlowGraph(t *testing.T) {
	for _, v := range []bc.Version{bc.V37, bc.V312, bc.V313} {
		o, k := closed(""), &walker{t: t, graphs: map[*listing]*flowgraph.Graph{}, last: map[*frame]int{}}
		o.MaxSteps = 1 << 30
		if _, err := run(compiled(t, generated(v), v), &o, newConsole(&o), k); err != nil || k.moves == 0 {
			t.Errorf("%v: %d moves, and %v", v, k.moves, err)
		}
	}
}
