package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestTour holds the programs, listings and graphs of docs/tour.md to what pitu gives.
func TestTour(t *testing.T) {
	read := func(path ...string) []byte {
		data, err := os.ReadFile(filepath.Join(path...))
		if err != nil {
			t.Fatal(err)
		}
		return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	tour, folder := string(read("../../docs/tour.md")), t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("../../examples/tour")); err != nil {
		t.Fatal(err)
	}
	programs := regexp.MustCompile("(?s)`(\\w+\\.py)`:\n\n```python\n(.*?)```").FindAllStringSubmatch(tour, -1)
	for _, program := range programs {
		if string(read(folder, program[1])) != program[2] {
			t.Errorf("%s is not as the tour has it", program[1])
		}
	}
	commands := regexp.MustCompile("(?m)^\\$ pitu (.*)\n((?:[^$`\n].*\n|\n)*)").FindAllStringSubmatch(tour, -1)
	for _, command := range commands {
		args := strings.Fields(strings.ReplaceAll(command[1], "'", ""))
		cmd := exec.Command("pitu", args...)
		cmd.Dir = folder
		output, _ := cmd.Output() // some of the programs fail, and the listing shows it
		got := regexp.MustCompile(`(?m)[ \r]+$`).ReplaceAll(output, nil)
		want := strings.ReplaceAll("\n"+regexp.QuoteMeta(command[2]), "\n\\.\\.\\.\n", "\n(?:.*\n)+")[1:]
		if !regexp.MustCompile(`\A` + want + `\z`).Match(got) {
			t.Errorf("pitu %s gives\n%s", command[1], got)
		}
		if picture := regexp.MustCompile(`\S+\.svg`).FindString(command[1]); picture != "" && !bytes.Equal(read(folder, picture), read("../../docs/images", picture)) {
			t.Errorf("docs/images/%s is not what pitu %s draws", picture, command[1])
		}
	}
	if len(programs) != strings.Count(tour, "```python") || len(commands) != strings.Count(tour, "\n$ ") {
		t.Errorf("only %d programs and %d commands were checked", len(programs), len(commands))
	}
}
