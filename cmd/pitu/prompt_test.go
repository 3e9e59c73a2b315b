//go:build unix

package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/hinshun/vt10x"
)

const (
	up, down, left = "\x1b[A", "\x1b[B", "\x1b[D"
	ctrlA, ctrlC   = "\x01", "\x03"
	ctrlD, ctrlR   = "\x04", "\x12"
)

// A user sits at pitu's prompt, and sees what a terminal of 40 by 12 would show.
type user struct {
	*testing.T
	keyboard *os.File
	screen   vt10x.Terminal
	command  *exec.Cmd
}

func atPrompt(t *testing.T, env []string, args ...string) *user {
	u := &user{T: t, screen: vt10x.New(vt10x.WithSize(40, 12)), command: exec.Command("pitu", append([]string{"-q"}, args...)...)}
	u.command.Env = append([]string{"TERM=xterm", "PITU_LIB=off", "HOME=" + t.TempDir()}, env...)
	var err error
	if u.keyboard, err = pty.StartWithSize(u.command, &pty.Winsize{Cols: 40, Rows: 12}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = u.command.Process.Kill() // it may have ended
		_ = u.command.Wait()
		u.keyboard.Close()
	})
	go func() {
		for output := bufio.NewReader(u.keyboard); u.screen.Parse(output) == nil; {
		}
	}()
	return u.sees(">>>")
}

func (u *user) types(keys string) *user {
	if _, err := u.keyboard.WriteString(keys); err != nil {
		u.Fatal(err)
	}
	return u
}

// sees waits until the text on the screen ends with lines that match these patterns.
func (u *user) sees(lines ...string) *user {
	u.Helper()
	pattern, spaces := regexp.MustCompile(`(^|\n)`+strings.Join(lines, "\n")+`\n*$`), regexp.MustCompile(` +\n`)
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(2 * time.Millisecond) {
		if shown := spaces.ReplaceAllString(u.screen.String(), "\n"); pattern.MatchString(shown) {
			return u
		} else if time.Now().After(deadline) {
			u.Fatalf("the screen does not end with %q:\n%s", lines, shown)
		}
	}
}

func (u *user) leavesWith(status int) {
	u.Helper()
	if err := u.command.Wait(); u.command.ProcessState.ExitCode() != status {
		u.Errorf("the status is not %d: %v", status, err)
	}
}

func (u *user) cell(column, row int) vt10x.Glyph {
	u.screen.Lock()
	defer u.screen.Unlock()
	return u.screen.Cell(column, row)
}

func TestPromptEditsABlock(t *testing.T) {
	u := atPrompt(t, nil)
	u.types("def f(n):\r").sees(`>>> def f\(n\):`, `\.\.\.`)
	u.types("return n + 1\r").sees(`\.\.\.     return n \+ 1`, `\.\.\.`)
	u.types("\r").sees(`\.\.\.     return n \+ 1`, ">>>")
	u.types("f(1)\r").sees("2", ">>>")
	// The whole block comes back, and any line of it can be changed.
	u.types(up+up+"\x7fk"+up+"\x05"+left+left+", k=40"+down+"\x1b\r").sees(`>>> def f\(n, k=40\):`, `\.\.\.     return n \+ k`, ">>>")
	u.types("(f(2),\r").sees(`\.\.\.`).types("_)\r").sees(`\(42, 2\)`, ">>>")
	u.types(ctrlD).leavesWith(0)
}

func TestPromptWrapsAndScrolls(t *testing.T) {
	u := atPrompt(t, nil)
	u.types("'"+strings.Repeat("a", 50)+"'"+ctrlA+"len(\x05)").sees(`>>> len\('a{30}`, `a{20}'\)`)
	u.types("\r").sees("50", ">>>")
	u.types("\x1b[200~n = 0\r"+strings.Repeat("n += 1\r", 30)+"n\x1b[201~"+strings.Repeat(up, 31)+"\x05\x7f12").sees(">>> n = 12", `(\.\.\. n \+= 1\n?){11}`)
	u.types("\x1b\r").sees(`\.\.\. n`, "42", ">>>")
	u.types("print('no end', end='')\r").sees("no end", ">>>")
}

func TestPromptTakesPastes(t *testing.T) {
	const block = "class A:\r    x = 1\r\r    y = 2\rA.x + A.y"
	u := atPrompt(t, nil)
	u.types("\x1b[200~"+block+"\x1b[201~").sees(`\.\.\. A.x \+ A.y`).types("\r").sees("3", ">>>")
	u.types("\x1bOR"+block+" + 1").sees(`\(paste\) A.x \+ A.y \+ 1`).types("\x1bOR\r").sees("4", ">>>")
}

func TestPromptCompletes(t *testing.T) {
	u := atPrompt(t, nil)
	u.types("words = 'a b'\r").sees(">>>").types("wor\t.spl\t").sees(">>> words.split")
	u.types("\t").sees(">>> words.split", "split +splitlines")
	u.types("()\r").sees(`>>> words.split\(\)`, `\['a', 'b'\]`, ">>>")
	u.types("import itert\t").sees(">>> import itertools")
}

func TestPromptKeepsHistory(t *testing.T) {
	env := []string{"PITU_HISTORY=" + filepath.Join(t.TempDir(), "history")}
	first := atPrompt(t, env)
	first.types("(6 *\r").sees(`\.\.\.`).types("7)\r").sees("42", ">>>").types("exit\r").leavesWith(0)
	second := atPrompt(t, env)
	second.types(ctrlR+"6 ").sees(`\(search '6 '\) \(6 \*`, `\.\.\. 7\)`).types("\x1b\r").sees("42", ">>>")
	second.types("exit(3)\r").leavesWith(3)
}

func TestPromptSurvivesCtrlC(t *testing.T) {
	u := atPrompt(t, nil)
	u.types("half a line"+ctrlC).sees(">>> half a line", "KeyboardInterrupt", ">>>")
	u.types("print('started'); any(iter(int, 1))\r").sees("started").types(ctrlC).sees("KeyboardInterrupt", ">>>")
	u.types("input('name? ')\r").sees(`name\?`).types("Ada\r").sees("'Ada'", ">>>")
	u.types("1 +\r").sees("SyntaxError: invalid syntax", ">>>")
	u.types("return 1\r").sees("    return 1", `    \^{8}`, "SyntaxError: 'return' outside function", ">>>")
}

func TestPromptCommands(t *testing.T) {
	u := atPrompt(t, nil, "-i", "-c", "def f(a, *b, c=1):\n  'Does little.'\n  return a")
	u.types("%dis f\r").sees(".*RETURN_VALUE", ">>>")
	u.types("%time x = 6 * 7\r").sees(`CPU \S+, wall clock \S+`, ">>>").types("x\r").sees("42", ">>>")
	u.types("%trace y = x\r").sees(`(?s:.*LOAD_NAME x.*STORE_NAME y\s+\[42\].*)`, ">>>").types("y\r").sees("42", ">>>")
	u.types("%tiem 1\r").sees(`There is no %tiem. Did you mean %time\?`, ">>>")
	u.types("help(f)\r").sees(`f\(a, \*b, c=1\)`, "    Does little.", ">>>")
}

func TestPromptObeysNoColor(t *testing.T) {
	for setting, coloured := range map[string]bool{"NO_COLOR=": true, "NO_COLOR=1": false} {
		u := atPrompt(t, []string{setting})
		u.types("raise KeyError\r").sees("KeyError", ">>>")
		for what, at := range map[string][2]int{"prompt": {0, 0}, "keyword": {4, 0}, "traceback": {8, 2}} {
			if (u.cell(at[0], at[1]).FG != vt10x.DefaultFG) != coloured {
				t.Errorf("with %s, the %s has the wrong colour", setting, what)
			}
		}
	}
}

func TestPromptInTheSandbox(t *testing.T) {
	u := atPrompt(t, nil, "--sandbox", "--timeout", "none")
	u.types("open('a')\r").sees(`PermissionError: (?s:.*)`, ">>>")
	u.types(ctrlD).leavesWith(0)
}
