package pagetest

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	bc "github.com/pitu/pitu/internal/bytecode"
)

var pictures = flag.String("pictures", "", "write the screenshots of the docs to this `folder`")

// TestPictures checks that the page fits each width, in the views of which the docs have screenshots.
func TestPictures(t *testing.T) {
	for _, p := range []struct {
		name, file    string
		version       bc.Version
		sentence, how string
		width, height int64
	}{
		{"stepper", "break_finally.py", bc.V37, "BREAK_LOOP", "theme=light", 1440, 900},
		{"stepper-loop", "for_else.py", bc.V313, "got 'are'", "theme=light&panes=source,bytecode,graph", 1200, 760},
		{"stepper-scopes", "unbound_local.py", bc.V313, "LOAD_FAST_CHECK raised", "theme=light&panes=source,scopes,bytecode", 1200, 760},
		{"stepper-phone", "iterators.py", bc.V37, "找到了处理代码", "theme=dark&lang=zh", 390, 844},
	} {
		address := fileURL(written(t, compiled(t, p.file, example(t, p.file), p.version), ""))
		page := newTab(t, address)
		page.do(chromedp.EmulateViewport(p.width, p.height))
		page.load(address + "#" + p.how)
		page.stepTo(p.sentence)
		if width := evaluate[int64](page, "document.documentElement.scrollWidth"); width > p.width {
			t.Errorf("%s is %d pixels wide", p.name, width)
		}
		if *pictures != "" {
			png, err := chromedp.Run(page.ctx, chromedp.CaptureScreenshot())
			page.check(err)
			page.check(os.WriteFile(filepath.Join(*pictures, p.name+".png"), png, 0o666))
		}
	}
}
