package pagetest

import (
	"bufio"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/pitu/pitu/internal/cli"
)

// asPitu makes the test binary the command, which saves a second link.
const asPitu = "PITU_TEST_AS_COMMAND"

func runAsPitu() {
	if os.Getenv(asPitu) != "" {
		os.Exit(cli.Main())
	}
}

func pitu(t *testing.T, args ...string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), self, args...)
	cmd.Env = append(os.Environ(), asPitu+"=1")
	return cmd
}

// rerun puts a program and its input in the editor, and runs them. It returns the problem, or else all that the first version wrote.
func (t *tab) rerun(source, input string) string {
	t.Helper()
	t.until(`!part("run").disabled`)
	if evaluate[bool](t, `part("form").hidden`) {
		t.do(chromedp.Click(chromedp.CSS("#edit")))
	}
	evaluate[string](t, fmt.Sprintf(`part("source").value = %q; part("input").value = %q`, source, input))
	t.do(chromedp.Click(chromedp.CSS("#run")))
	t.until(`!part("run").disabled`)
	return evaluate[string](t, `(async () => {
		if (part("stepper").hidden) return part("problem").textContent;
		const book = JSON.parse(new DOMParser().parseFromString(part("stepper").srcdoc, "text/html").getElementById("book").textContent);
		const bytes = Uint8Array.from(atob(book.runs[0].recording), (c) => c.charCodeAt(0));
		const { output } = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
		return output.map(({ text }) => text).join("");
	})()`)
}

func tryEditor(page *tab, address string) {
	page.do(chromedp.Navigate(address))
	page.until(`document.querySelector("iframe").srcdoc`)
	if got := evaluate[string](page, `part("source").value`); got != example(page, "for_else.py") {
		page.Errorf("the editor has %q", got)
	}
	secret := filepath.Join(page.TempDir(), "secret")
	page.check(os.WriteFile(secret, []byte("kept"), 0o666))
	for _, c := range [][3]string{
		{"print(input() * 2)", "ab", "abab\n"},
		{"def f(:", "", ".py:1"},
		{fmt.Sprintf("print(open(%q).read())", secret), "", "Error: [Errno"},
		{"x = [0] * 10**9", "", "MemoryError"},
		{"import time\ntime.sleep(0.01)\nprint('woke')\nwhile True: pass", "", "woke"},
	} {
		if got := page.rerun(c[0], c[1]); !strings.Contains(got, c[2]) {
			page.Errorf("%q gave %q", c[0], got)
		}
	}
}

const forElse = "../../../examples/tour/for_else.py"

func TestEditorServed(t *testing.T) {
	page := newTab(t, "http://127.0.0.1:")
	cmd := pitu(t, "explore", "--edit", forElse)
	cmd.Env = append(cmd.Env, "PATH=") // so that it finds no browser to open
	stderr, err := cmd.StderrPipe()
	page.check(err)
	page.check(cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has ended it
	line, err := bufio.NewReader(stderr).ReadString('\n')
	page.check(err)
	tryEditor(page, regexp.MustCompile(`http\S+`).FindString(line))
}

func TestEditorAsSite(t *testing.T) {
	if os.Getenv("CI") != "true" {
		t.Skip("it builds pitu as WebAssembly, which takes a minute: set CI=true")
	}
	folder := t.TempDir()
	server := httptest.NewServer(http.FileServer(http.Dir(folder)))
	defer server.Close()
	if out, err := pitu(t, "explore", "--static", filepath.Join(folder, "course"), forElse).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	tryEditor(newTab(t, server.URL), server.URL+"/course/")
}
