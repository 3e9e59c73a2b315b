package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const cleanSource = `#
#
def f(x):
    if x:
        return """é
"""
    return 1 + \
        2

print(f(1).encode(), f(0))
`

// outputOn saves source in a folder of that name, and returns what pitu prints for it.
func outputOn(t *testing.T, folder, source string, args ...string) (string, error) {
	folder = filepath.Join(t.TempDir(), folder)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(folder, "a.py"), []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	command := exec.Command("pitu", append(args, "a.py")...)
	command.Dir = folder
	out, err := command.CombinedOutput()
	return regexp.MustCompile(regexp.QuoteMeta(folder)+"|0x[0-9a-f]+").ReplaceAllString(string(out), ""), err
}

func TestSourceAsPeopleSaveIt(t *testing.T) {
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanSource) }
	variants := map[string]string{
		"CRLF":            replace("\n", "\r\n"),
		"CR":              replace("\n", "\r"),
		"BOM":             "\ufeff" + cleanSource,
		"Latin-1":         replace("#\n#", "#\n# coding: latin-1", "é", "\xe9"),
		"GBK":             replace("#\n#", "# -*- coding: gbk -*-\n#", "é", "\xa8\xa6"),
		"tabs":            replace("    ", "\t"),
		"form feed":       replace("\n\n", "\n\f\n"),
		"no last newline": strings.TrimSuffix(cleanSource, "\n"),
		"shebang":         "#!/usr/bin/env pitu" + cleanSource[1:],
		"中文 folder":       cleanSource,
	}
	for _, line := range []string{"-B", "dis", "dis --python 3.7", "ast", "scopes", "tokens", "compile", "trace", "cfg --format dot", "explore -o page.html"} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			args := strings.Fields(line)
			want, err := outputOn(t, "clean", cleanSource, args...)
			if err != nil {
				t.Fatal(err, want)
			}
			for name, source := range variants {
				got, err := outputOn(t, name, source, args...)
				// Tokens show comments, line ends and columns, so there only the names must agree.
				if line == "tokens" && strings.Count(got, " NAME ") == strings.Count(want, " NAME ") {
					got = want
				}
				if err != nil || got != want {
					t.Errorf("%s: error %v, and output\n%s\nin place of\n%s", name, err, got, want)
				}
			}
			for _, wide := range []string{"\xff\xfex\x00\n\x00", "\x00x\x00\n"} {
				if got, err := outputOn(t, "wide", wide, args...); err == nil || !strings.Contains(got, "UTF-16") {
					t.Errorf("%q: error %v, and output %s", wide, err, got)
				}
			}
		})
	}
}
