package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pitu/pitu/tools/internal/project"
)

const (
	knownFile   = "tools/conform/known_failures.txt"
	knownHeader = `# Counted tests that pitu fails: the module and test, a tab, and the cause.
# "go run ./tools/conform -update" writes this, but keeps a cause that starts with "why:".
# One that starts with "flaky:" stays even when the test passes.
`
)

// knownFailures maps "module test" to the cause of its failure.
type knownFailures map[string]string

// reconcile compares the outcomes with the known failures. It then either brings
// the file up to date, or fails if any failure is new.
func (known knownFailures) reconcile(modules []*module, update bool) error {
	broken, fixed := known.merge(modules)
	fmt.Printf("\n%d new failures; %d known failures now pass\n", len(broken), fixed)
	if update {
		return rewrite(knownFile, func(string) string { return known.String() })
	}
	if len(broken) > 0 {
		return fmt.Errorf("these failures are not in %s:\n%s", knownFile, strings.Join(broken, "\n"))
	}
	return nil
}

func readProjectFile(name string) (path, text string, err error) {
	root, err := project.Root()
	if err != nil {
		return "", "", err
	}
	data, err := os.ReadFile(filepath.Join(root, name))
	return filepath.Join(root, name), string(data), err
}

func rewrite(name string, edit func(string) string) error {
	path, text, err := readProjectFile(name)
	if err != nil {
		return err
	}
	return os.WriteFile(path, []byte(edit(text)), 0o666)
}

func readKnown() (knownFailures, error) {
	_, text, err := readProjectFile(knownFile)
	return parseKnown(text), err
}

func parseKnown(text string) knownFailures {
	known := knownFailures{}
	for line := range strings.Lines(text) {
		if key, cause, ok := strings.Cut(line, "\t"); ok {
			known[key] = strings.TrimSpace(cause)
		}
	}
	return known
}

// merge records the outcomes, leaving tests that did not run as they were.
func (known knownFailures) merge(modules []*module) (broken []string, fixed int) {
	for _, m := range modules {
		for _, o := range m.outcomes {
			key := m.name + " " + o.test
			cause, listed := known[key]
			switch {
			case strings.HasPrefix(cause, "flaky:"):
			case o.passed && listed:
				delete(known, key)
				fixed++
			case !o.passed && !strings.HasPrefix(cause, "why:"):
				known[key] = strings.TrimSpace(steadyCause(o.cause))
				if !listed {
					broken = append(broken, key+": "+o.cause)
				}
			}
		}
	}
	return broken, fixed
}

func (known knownFailures) String() string {
	var text strings.Builder
	text.WriteString(knownHeader)
	for _, key := range slices.Sorted(maps.Keys(known)) {
		fmt.Fprintf(&text, "%s\t%s\n", key, known[key])
	}
	return text.String()
}
