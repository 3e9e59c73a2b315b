// Package pagetest drives the stepper's page in headless Chromium. It is apart so
// that the stepper's other tests need not compile the browser's protocol.
package pagetest

import (
	"bytes"
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile"
	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/stepper"
)

// browser is started by the first test that needs it.
var browser = sync.OnceValues(func() (context.Context, error) {
	path, err := exec.LookPath("chromium")
	if err != nil {
		return nil, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, cancel := chromedp.NewContext(allocator)
	closeBrowser = func() { cancel(); stop() }
	return ctx, chromedp.Do(ctx)
})

var closeBrowser = func() {}

func TestMain(m *testing.M) {
	runAsPitu()
	defer func() { closeBrowser() }()
	m.Run()
}

// A tab fails its test if anything reaches its console, or if it asks for anything but its own page.
type tab struct {
	testing.TB
	ctx context.Context
}

// newTab opens a tab that may load what starts with prefix.
func newTab(t testing.TB, prefix string) *tab {
	parent, err := browser()
	if parent == nil && os.Getenv("CI") != "true" {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	ctx, closeTab := chromedp.NewContext(parent)
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	var lock sync.Mutex
	var faults []string
	t.Cleanup(func() {
		closeTab()
		cancel()
		lock.Lock()
		defer lock.Unlock()
		for _, fault := range faults {
			t.Error(fault)
		}
	})
	fault := func(text string) {
		lock.Lock()
		defer lock.Unlock()
		faults = append(faults, text)
	}
	messages := chromedp.Console(ctx)
	go func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			fault("in the console: " + message.String())
		}
	}()
	tb := &tab{t, ctx}
	tb.check(chromedp.Listen(ctx, func(event any) {
		switch e := event.(type) {
		case *network.EventRequestWillBeSent:
			if address := e.Request.URL; !strings.HasPrefix(address, prefix) && !strings.HasPrefix(address, "data:") {
				fault("a request for " + address)
			}
		case *runtime.EventExceptionThrown:
			fault(e.ExceptionDetails.Text)
		}
	}))
	tb.do(chromedp.EmulateViewport(1440, 900))
	return tb
}

func (t *tab) check(err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (t *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	t.check(chromedp.Do(t.ctx, actions...))
}

func evaluate[T any](t *tab, script string) T {
	t.Helper()
	result, err := chromedp.Run(t.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	t.check(err)
	return result
}

func (t *tab) until(condition string) {
	t.Helper()
	_, err := chromedp.Run(t.ctx, chromedp.Poll[bool]("Boolean("+condition+")", chromedp.WithPollingInterval(10*time.Millisecond), chromedp.WithPollingTimeout(2*time.Minute)))
	t.check(err)
}

// texts returns the text of each element that a selector picks, parted by "|".
func (t *tab) texts(selector string) string {
	t.Helper()
	return evaluate[string](t, fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.textContent.trim()).join("|")`, selector))
}

func (t *tab) want(selector, want string) {
	t.Helper()
	if got := t.texts(selector); got != want {
		t.Errorf("at step %s, %s is %q, not %q", t.texts("#counter"), selector, got, want)
	}
}

func (t *tab) press(keys string) { t.Helper(); t.do(chromedp.KeyEvent(keys)) }

// stepTo steps forward until the sentence has some text.
func (t *tab) stepTo(text string) {
	t.Helper()
	found := evaluate[bool](t, fmt.Sprintf(`(() => {
		const has = () => byId("sentence").textContent.includes(%q);
		for (let i = 0; i < 1000 && !has(); i++) byId("forward").click();
		return has();
	})()`, text))
	if !found {
		t.Fatalf("no sentence has %q", text)
	}
}

func example(t testing.TB, name string) string {
	source, err := os.ReadFile(filepath.Join("..", "..", "..", "examples", "tour", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

func compiled(t testing.TB, name, source string, v bc.Version) stepper.Program {
	code, err := compile.Source([]byte(source), name, compile.Options{Version: v})
	if err != nil {
		t.Fatal(err)
	}
	return stepper.Program{Code: code, Source: []byte(source)}
}

// written makes a program's page, and returns its path.
func written(t testing.TB, program stepper.Program, input string) string {
	var o stepper.PageOptions
	o.Host, o.Argv, o.Language = host.NewClosed(strings.NewReader(input), nil, nil), []string{"test.py", "0"}, "en"
	var page bytes.Buffer
	if _, err := stepper.Page(&page, program, o); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(path, page.Bytes(), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func fileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
}

func (t *tab) load(address string) {
	t.Helper()
	t.do(chromedp.Navigate(address))
	t.until(`document.body.classList.contains("ready")`)
}

// open shows the page of some source, which starts as a version.
func open(t testing.TB, source string, v bc.Version) *tab {
	address := fileURL(written(t, compiled(t, "test.py", source, v), "Ann\n"))
	tab := newTab(t, address)
	tab.load(address)
	return tab
}
