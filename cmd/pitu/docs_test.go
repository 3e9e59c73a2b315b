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
