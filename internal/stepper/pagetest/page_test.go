package pagetest

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/flowgen"
)

const current = "#bytecode .row.current b"

func (t *tab) choose(version string) {
	t.Helper()
	button := fmt.Sprintf(`#versions [title="Python %s"]`, version)
	t.do(chromedp.Click(chromedp.CSS(button)))
	t.until(fmt.Sprintf(`document.querySelector(%q).ariaPressed === "true"`, button))
}

func TestBreakInFinally(t *testing.T) {
	page := open(t, example(t, "break_finally.py"), bc.V37)
	page.stepTo("BREAK_LOOP")
	page.want("#blocks .card small", "handler 38 · level 1|handler 50 · level 0")
	page.want("#blocks .popped b", "finally")
	page.want("#values .pushed", "16pending break")
	page.press(kb.ArrowRight)
	page.want("#blocks .card b", "loop")
	page.want("#lookup .found", "global ✓")
	page.press("oo")
	page.want("#output", "bar")
	page.press(kb.ArrowRight)
	page.want("#values .popped .text", "16|<range_iterator>")
	page.want("#blocks .popped b", "loop")
	page.want("#graph .sheet:not(.away) .edge.taken .label", "next item|break|break")

	// Going back undoes it all.
	page.press(strings.Repeat(kb.ArrowLeft, 2) + "U")
	page.want(current, "CALL_FUNCTION")
	page.want("#output", "")
	page.press(kb.Home)
	page.want("#counter", "1 / 38")
	page.want("#graph .sheet:not(.away) .edge.taken", "")
	page.press(kb.End)
	page.want("#sentence strong", "The program has finished.")
}

func TestSentencesAndVersions(t *testing.T) {
	page := open(t, example(t, "for_else.py"), bc.V313)
	page.stepTo("got 'are'")
	page.want("#sentence", "FOR_ITER asked the tuple iterator for its next item and got 'are'.")
	page.press("l")
	page.want("#sentence", "FOR_ITER 向 tuple 迭代器索取下一项，得到 'are'。")
	page.press("l" + kb.ArrowDown)
	page.want("#source .now", "print")
	page.want("#lookup .missed, #lookup .found", "global ✗|built-in ✓")

	// Each version shows the same visit to the same line.
	for _, version := range []string{"3.7", "3.12", "3.13"} {
		page.choose(version)
		page.want("#source .current .gutter", "2")
		page.want("#variables .global .variable", "word='are'")
		page.want("#output", "You")
	}
}

func TestTallGraphHoldsWhatIsInView(t *testing.T) {
	page := open(t, strings.Repeat("if 1 // 1 in []: first = 1\n", 300)+"last = 1", bc.V313)
	page.press(kb.End + kb.ArrowLeft)
	page.want("#graph .entry.current", "4804 STORE_NAME last")
	const sources = `[...document.querySelectorAll("#graph .source")].map((e) => parseInt(e.textContent))`
	if lines := evaluate[[]int](page, sources); slices.Min(lines) < 250 {
		t.Errorf("the graph holds the lines %v", lines)
	}
	evaluate[int](page, `byId("graph").scrollTop = 0`)
	page.until(sources + ".includes(1)")
}

func TestGenerator(t *testing.T) {
	const source = "def count(n):\n    while n:\n        yield n\n        n -= 1\n\nfor i in count(2):\n    print(i)\n"
	for _, v := range []bc.Version{bc.V37, bc.V313} {
		page := open(t, source, v)
		page.stepTo("handed out 2")
		page.want("#calls .running b", "count|<module>")
		page.press(kb.ArrowRight)
		page.want("#calls .running b", "<module>")
		page.want("#calls .suspended b", "count")
		page.do(chromedp.Click(chromedp.CSS("#calls .suspended button")))
		page.want(current, "YIELD_VALUE")
		page.want("#variables .local .variable", "n=2")
		page.press(kb.End)
		page.want("#calls .suspended", "")
	}
}

func TestException(t *testing.T) {
	const source = "def f(x):\n    for i in [0]:\n        return x / i\ntry:\n    [1, f(4)]\nexcept ZeroDivisionError:\n    pass\nf(5)\n"
	for v, blocks := range map[bc.Version]string{bc.V37: "except", bc.V313: "offsets 10–28"} {
		page := open(t, source, v)
		page.stepTo("raised ZeroDivisionError('division by zero')")
		page.want("#values .popped .text", "0|4")
		page.press(kb.ArrowRight)
		page.want("#sentence", "ZeroDivisionError('division by zero') found no handler in f, so that frame ends and the exception goes up.")
		page.want("#values .popped .text", "<tuple_iterator>")
		page.press(kb.ArrowRight)
		page.want("#calls .failing b", "<module>")
		page.want("#values .popped .text", "1")
		page.want("#blocks :is(.popped, .failing) b", blocks)
		page.press(kb.End)
		page.want("#sentence strong", "The program ended with an error.")
		if !strings.HasSuffix(page.texts("#output"), "ZeroDivisionError: division by zero") {
			t.Errorf("the output is %q", page.texts("#output"))
		}
	}
}

// pointAt moves the mouse over the first element that a selector picks and that has some text, and returns where that is.
func (t *tab) pointAt(selector, text string) (x, y float64) {
	t.Helper()
	at := evaluate[[]float64](t, fmt.Sprintf(`(() => {
		const box = [...document.querySelectorAll(%q)].find((e) => e.textContent === %q).getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})()`, selector, text))
	t.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at[0]-1, at[1]), chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at[0], at[1]))
	return at[0], at[1]
}

func TestPointerBreakpointsAndLinks(t *testing.T) {
	page := open(t, "好 = '😀'; total = 0\nfor n in 3, 4:\n    total += n * 10\nprint(input(), total)\n", bc.V313)
	x, y := page.pointAt("#source span", "total")
	page.want("#tokens .pointed span", "total")
	page.want("#tree .pointed b", "Name")
	page.want("#scopes .pointed b", "total")
	page.want("#bytecode .pointed b", "STORE_NAME")
	page.do(chromedp.MouseClickXY(x, y))
	page.want("#sentence", "STORE_NAME bound the name total to 0.")
	page.want("#source .now", "total")

	page.do(chromedp.MouseClickXY(page.pointAt("#source .gutter", "3")))
	page.press("cc")
	page.want("#variables .variable", "好='😀'|total=30|n=4")
	page.press("C")
	page.want("#variables .variable", "好='😀'|total=0|n=3")

	evaluate[string](page, `location.hash = "#python=3.7&step=999"`)
	page.until(`document.querySelector("#sentence strong")`)
	page.want(current, "RETURN_VALUE")
	page.want("#output", "Ann\nAnn 70")
}

func TestSourceStaysText(t *testing.T) {
	const markup = `</script><!--<img src=x onerror=alert(1)>{{title}}/*script*/`
	address := fileURL(written(t, compiled(t, "<b>&amp;.py", "print('"+markup+"')", bc.V313), ""))
	page := newTab(t, address)
	page.load(address)
	page.press(kb.End)
	page.want("#output", markup)
	page.want("h1", "pitu <b>&amp;.py")
	page.want("img, h1 b", "")
	if evaluate[int](page, "document.images.length") != 0 {
		t.Error("the source made an element")
	}
}

func TestCompiledWithNoSource(t *testing.T) {
	program := compiled(t, "lost.py", example(t, "break_finally.py"), bc.V37)
	program.Source, program.Compiled = nil, true
	address := fileURL(written(t, program, ""))
	page := newTab(t, address)
	page.load(address + "#step=17")
	page.want(current, "BREAK_LOOP")
	page.want("#versions button", "3.7")
	page.press("1")
	page.want("#source", "There is no source for this code.")
}

func TestVersionThatLacksTheSyntax(t *testing.T) {
	page := open(t, "print(n := 1)", bc.V313)
	page.choose("3.7")
	if got := page.texts("#sentence"); !strings.Contains(got, "test.py:1") {
		t.Errorf("the page says %q", got)
	}
	page.press(kb.ArrowRight)
	page.choose("3.12")
	page.want(current, "RESUME")
}

func TestInFrame(t *testing.T) {
	path := written(t, compiled(t, "test.py", "x = 1", bc.V313), "")
	outer := filepath.Join(filepath.Dir(path), "outer.html")
	page := newTab(t, fileURL(filepath.Dir(path)))
	// The frame may run scripts and no more. What is added to its page tells this one what it shows.
	html, err := os.ReadFile(path)
	page.check(err)
	const report = `<script>setInterval(() => { byId("last")?.click(); parent.postMessage(byId("sentence").textContent, "*") }, 20)</script>`
	page.check(os.WriteFile(path, append(html, report...), 0o666))
	page.check(os.WriteFile(outer, []byte(`<iframe sandbox="allow-scripts" src="page.html"></iframe><script>onmessage = (e) => (document.title = e.data)</script>`), 0o666))
	page.do(chromedp.Navigate(fileURL(outer)))
	page.until(`document.title.includes("has finished")`)
}

// TestEverySentenceIsWhole looks, in both languages, for a part of a sentence that was not filled in.
func TestEverySentenceIsWhole(t *testing.T) {
	functions := make([]flowgen.Function, 4)
	for i := range functions {
		functions[i] = flowgen.Generate(2, i, 7)
	}
	variety, err := os.ReadFile("testdata/variety.py")
	if err != nil {
		t.Fatal(err)
	}
	page := open(t, flowgen.Program(functions)+string(variety), bc.V313)
	faults := evaluate[[]string](page, `(async () => {
		const book = JSON.parse(byId("book").textContent), faults = new Set();
		for (const run of book.runs) {
			const replay = new Replay(await unpack(run.recording));
			if (replay.data.ending !== "finished") faults.add(run.version + " " + replay.data.ending);
			for (let step = 0; step < replay.length; step++) {
				language = step % 2 ? "en" : "zh";
				const parts = sentence(book, replay, step, replay.effect(step));
				const text = parts.map((part) => part?.textContent ?? part).join("");
				if (parts.includes(undefined) || /\?|∅|undefined|(offset|偏移) -1/.test(text)) faults.add(run.version + " " + text);
			}
		}
		return [...faults].slice(0, 20);
	})()`)
	for _, fault := range faults {
		t.Error(fault)
	}
}

var program = flag.String("program", "../testdata/busy.py", "what BenchmarkPage runs")

// BenchmarkPage reports the size of a page of three runs of 100,000 steps, and how long it takes to open and to move.
func BenchmarkPage(b *testing.B) {
	source, err := os.ReadFile(*program)
	if err != nil {
		b.Fatal(err)
	}
	var path string
	for b.Loop() {
		path = written(b, compiled(b, "busy.py", string(source), bc.V313), "")
	}
	page := newTab(b, fileURL(path))
	// The page's own thread is timed by its CPU clock, which other work on the machine does not move.
	_, err = chromedp.Call(page.ctx, performance.Enable, performance.EnableParams{TimeDomain: performance.EnableTimeDomainThreadTicks})
	page.check(err)
	clock := func() float64 {
		evaluate[any](page, "new Promise((done) => requestAnimationFrame(() => setTimeout(done, 0, 0)))") // once it is painted
		result, err := chromedp.Call(page.ctx, performance.GetMetrics, cdp.Empty{})
		page.check(err)
		return 1000 * result.Metrics[slices.IndexFunc(result.Metrics, func(m *performance.Metric) bool { return m.Name == "ThreadTime" })].Value
	}
	page.load(fileURL(path))
	opened := clock()
	moves := make([]float64, 100)
	for i, last := 0, opened; i < len(moves); i++ {
		evaluate[int](page, fmt.Sprintf(`byId("slider").value = %d %% byId("slider").max; byId("slider").oninput(); 0`, (i+1)*61803))
		moves[i] = clock() - last
		last += moves[i]
	}
	slices.Sort(moves)
	info, err := os.Stat(path)
	page.check(err)
	b.ReportMetric(float64(info.Size())/1e6, "MB")
	b.ReportMetric(opened, "ms-to-open")
	b.ReportMetric(moves[len(moves)/2], "ms-median-move")
	b.ReportMetric(moves[len(moves)-1], "ms-slowest-move")
}
