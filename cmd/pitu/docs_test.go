package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// forEachPage runs a test on the path and text of each page of the manual.
func forEachPage(t *testing.T, test func(t *testing.T, path, text string)) {
	top, _ := filepath.Glob("../../*.md") // the patterns are well formed
	docs, _ := filepath.Glob("../../docs/*.md")
	for _, path := range append(top, docs...) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			test(t, path, readText(t, path))
		})
	}
}

func readText(t *testing.T, path ...string) string {
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// TestDocsCommands runs each command in a "console" block, and holds it to the lines
// below it, where "..." stands for any lines. A page's commands share a folder, which has
// the tour's examples and each program that the page gives after a line such as "`a.py`:".
func TestDocsCommands(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	forEachPage(t, func(t *testing.T, _, text string) {
		folder := t.TempDir()
		if err := os.CopyFS(folder, os.DirFS("../../examples/tour")); err != nil {
			t.Fatal(err)
		}
		for _, program := range regexp.MustCompile("(?s)`(\\w+\\.py)`:\n\n```python\n(.*?)```").FindAllStringSubmatch(text, -1) {
			path := filepath.Join(folder, program[1])
			if _, err := os.Stat(path); err == nil && readText(t, path) != program[2] {
				t.Errorf("examples/tour/%s is not as the page has it", program[1])
			}
			if err := os.WriteFile(path, []byte(program[2]), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		for _, block := range regexp.MustCompile("(?s)```console(\n.*?)```").FindAllStringSubmatch(text, -1) {
			for _, entry := range strings.Split(strings.TrimSuffix(block[1], "\n"), "\n$ ")[1:] {
				command, listing, _ := strings.Cut(entry+"\n", "\n")
				checkCommand(t, folder, command, listing)
			}
		}
	})
}

func checkCommand(t *testing.T, folder, command, listing string) {
	cmd := exec.Command("sh", "-c", command)
	cmd.Dir = folder
	cmd.Env = append(cmd.Environ(), asPitu+"=1", "PITU_LIB=off")
	output, _ := cmd.CombinedOutput() // some of the programs fail, and the listing shows it
	got := regexp.MustCompile(`(?m)[ \r]+$|`+regexp.QuoteMeta(folder+"/")).ReplaceAll(output, nil)
	want := strings.ReplaceAll("\n"+regexp.QuoteMeta(listing), "\n\\.\\.\\.\n", "\n(?:.*\n)+")[1:]
	if !regexp.MustCompile(`\A` + want + `\z`).Match(got) {
		t.Errorf("%s gives\n%s", command, got)
	}
	if picture := regexp.MustCompile(`tour-\S+\.svg`).FindString(command); picture != "" && readText(t, folder, picture) != readText(t, "../../docs/images", picture) {
		t.Errorf("docs/images/%s is not what %s draws", picture, command)
	}
}

// TestDocsUsageLines runs each call of pitu in a "sh" block, which shows no output, and expects it to succeed.
func TestDocsUsageLines(t *testing.T) {
	pitu, err := exec.LookPath("pitu")
	if err != nil {
		t.Fatal(err)
	}
	forEachPage(t, func(t *testing.T, _, text string) {
		folder := t.TempDir()
		for _, name := range []string{"script.py", "program.py", "untrusted.py", "old.py"} {
			if err := os.WriteFile(filepath.Join(folder, name), []byte("print(42)\n"), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if err := os.CopyFS(filepath.Join(folder, "examples", "tour"), os.DirFS("../../examples/tour")); err != nil {
			t.Fatal(err)
		}
		lines := "pitu compile --python 3.7 -o old.pyc old.py\n"
		for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(text, -1) {
			lines += block[1]
		}
		for _, call := range regexp.MustCompile(`(?m)^(?:pitu|go run \./cmd/pitu) ([^#\n]*)`).FindAllStringSubmatch(lines, -1) {
			cmd := exec.Command(pitu, strings.Fields(call[1])...)
			cmd.Dir, cmd.Env = folder, append(os.Environ(), asPitu+"=1", "PATH=", "TMPDIR="+folder) // with no PATH, no browser opens
			if output, err := cmd.CombinedOutput(); err != nil {
				t.Errorf("%s: %v\n%s", call[0], err, output)
			}
		}
	})
}

// TestDocsQuoteExamples holds the Go code that uses the API to lines of examples that other tests run.
func TestDocsQuoteExamples(t *testing.T) {
	examples := readText(t, "../../example_test.go") + readText(t, "../../sqlite/sqlite_test.go") + readText(t, "../../examples/carry/carry_test.go")
	forEachPage(t, func(t *testing.T, _, text string) {
		for _, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(text, -1) {
			for line := range strings.Lines(block[1]) {
				if line = strings.TrimSpace(strings.TrimPrefix(line, "import ")); strings.Contains(block[1], "pitu.New") && !strings.Contains(examples, line) {
					t.Errorf("no example has %s", line)
				}
			}
		}
	})
}

// TestDocsNameWhatExists checks the pages' links, and the packages that their go commands name.
func TestDocsNameWhatExists(t *testing.T) {
	forEachPage(t, func(t *testing.T, path, text string) {
		for folder, pattern := range map[string]string{
			filepath.Dir(path) + "/": `\]\(([\w./-]+\.(?:md|png|svg|go))[#)]`,
			"../../.":                `\bgo (?:run|test|generate|install) \.(/[\w/-]+)`,
		} {
			for _, name := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
				if _, err := os.Stat(folder + name[1]); err != nil {
					t.Error(err)
				}
			}
		}
	})
}
