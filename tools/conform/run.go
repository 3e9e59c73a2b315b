package main

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

//go:embed runner.py
var runnerSource string

// An outcome is what became of one test.
type outcome struct {
	test          string
	passed        bool
	cause, detail string // a failure's one line, and its traceback
}

// A runner runs test modules on one interpreter.
type runner struct {
	exe, lib               string
	testLimit, moduleLimit time.Duration
}

// An attempt is what one process got through.
type attempt struct {
	outcomes []outcome
	// stop says why the process ended early, if it did, and in which test, if any.
	stop outcome
}

var (
	errHang       = errors.New("hang: the test passed its time limit")
	errModuleTime = errors.New("not run: the module passed its time limit")
)

// run returns an outcome for each of the named tests. After a crash or a hang, a
// new process takes up the tests that remain.
func (r runner) run(ctx context.Context, module string, tests []string) ([]outcome, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, r.moduleLimit, errModuleTime)
	defer cancel()
	var outcomes []outcome
	for tests = slices.Clone(tests); len(tests) > 0; {
		a, err := r.attempt(ctx, module, tests)
		if err != nil {
			return nil, err
		}
		if a.stop.test != "" {
			a.outcomes = append(a.outcomes, a.stop)
		}
		outcomes = append(outcomes, a.outcomes...)
		finished := map[string]bool{}
		for _, o := range a.outcomes {
			finished[o.test] = true
		}
		tests = slices.DeleteFunc(tests, func(test string) bool { return finished[test] })
		if a.stop.cause == "" || len(finished) == 0 {
			for _, test := range tests {
				outcomes = append(outcomes, outcome{test, false, cmp.Or(a.stop.cause, "not found by the loader"), a.stop.detail})
			}
			break
		}
	}
	return outcomes, nil
}

// attempt runs the named tests, or all if there are none, in one process.
func (r runner) attempt(ctx context.Context, module string, tests []string) (attempt, error) {
	dir, err := os.MkdirTemp("", "conform")
	if err != nil {
		return attempt{}, err
	}
	defer os.RemoveAll(dir)
	in := func(name string) string { return filepath.Join(dir, name) }
	output, err := os.Create(in("output"))
	if err != nil {
		return attempt{}, err
	}
	defer output.Close()
	if err := errors.Join(
		os.WriteFile(in("runner.py"), []byte(runnerSource), 0o666),
		os.WriteFile(in("wanted"), []byte(strings.Join(tests, "\n")), 0o666),
		os.WriteFile(in("log"), nil, 0o666),
		os.Mkdir(in("work"), 0o777),
	); err != nil {
		return attempt{}, err
	}

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go r.watch(ctx, in("log"), cancel)
	cmd := exec.CommandContext(ctx, r.exe, in("runner.py"), module, in("log"))
	if len(tests) > 0 {
		cmd.Args = append(cmd.Args, in("wanted"))
	}
	cmd.Dir, cmd.Stdout, cmd.Stderr = in("work"), output, output
	// Which tests run, and pass, must not depend on the caller's settings.
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "PYTHON") && !strings.HasPrefix(entry, "PYTHONPATH=") || strings.HasPrefix(entry, "VIRTUAL_ENV=")
	})
	cmd.Env = append(cmd.Env, "PITU_LIB="+r.lib, "PYTHONDONTWRITEBYTECODE=1", "PYTHONUNBUFFERED=1")
	exit := cmd.Run()
	ended := context.Cause(ctx)
	if ended != nil && ended != errHang && ended != errModuleTime {
		return attempt{}, ended
	}

	events, err := os.ReadFile(in("log"))
	if err != nil {
		return attempt{}, err
	}
	printed, err := os.ReadFile(in("output"))
	if err != nil {
		return attempt{}, err
	}
	a, done := parseLog(string(events))
	switch {
	case done:
	case ended != nil:
		a.stop.cause = ended.Error()
	default:
		a.stop.cause, a.stop.detail = explainCrash(string(printed), exit)
	}
	return a, nil
}

// watch cancels the process once its log has stood still for a test's time limit.
func (r runner) watch(ctx context.Context, log string, cancel context.CancelCauseFunc) {
	started := time.Now()
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(r.testLimit / 20):
		}
		// Importing gets longer, so that a short limit can be used to hunt hangs.
		info, err := os.Stat(log)
		if err == nil && time.Since(info.ModTime()) > r.testLimit && (info.Size() > 0 || time.Since(started) > time.Minute) {
			cancel(errHang)
		}
	}
}

// parseLog reads what runner.py wrote, and reports whether it reached its end.
func parseLog(log string) (a attempt, done bool) {
	for line := range strings.Lines(log) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		if len(fields) != 4 {
			continue // cut short by a crash
		}
		event := fields[0]
		o := outcome{fields[1], event == "pass", strings.ReplaceAll(fields[2], "\v", " "), strings.ReplaceAll(fields[3], "\v", "\n")}
		if event == "start" || event == "done" {
			a.stop, done = o, event == "done"
		} else {
			a.outcomes, a.stop = append(a.outcomes, o), outcome{}
		}
	}
	return a, done
}

// explainCrash picks from a dead process's output the start of a Go panic, or
// else the last lines.
func explainCrash(output string, exit error) (cause, detail string) {
	const shown = 40
	lines := strings.Split(strings.TrimSpace(output), "\n")
	for i, line := range lines {
		if strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ") {
			return "crash: " + line, strings.Join(lines[i:min(len(lines), i+shown)], "\n")
		}
	}
	cause = fmt.Sprintf("crash: %v: %.200s", cmp.Or(exit, errors.New("exit status 0")), lines[len(lines)-1])
	return cause, strings.Join(lines[max(0, len(lines)-shown):], "\n")
}

// retry gives the failures that are not known two more tries, apart from the other
// tests. Some tests depend on timing, and on a busy machine fail now and then.
func (r runner) retry(ctx context.Context, m *module, known knownFailures) error {
	for range 2 {
		var names []string
		for _, o := range m.failures() {
			if _, listed := known[m.name+" "+o.test]; !listed {
				names = append(names, o.test)
			}
		}
		again, err := r.run(ctx, m.name, names)
		if err != nil {
			return err
		}
		for _, o := range again {
			if i := slices.IndexFunc(m.outcomes, func(old outcome) bool { return old.test == o.test }); o.passed && i >= 0 {
				m.outcomes[i] = o
			}
		}
	}
	return nil
}
