package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/pkg/browser"

	"github.com/pitu/pitu/internal/cli/inspect"
	"github.com/pitu/pitu/internal/stepper"
	"github.com/pitu/pitu/internal/wholefile"
)

const exploreUsage = `usage: pitu explore [options] FILE.py | FILE.pyc | - | -c CODE [--] [args...]

Run a program, and open a page that steps through its bytecode. Source is run
as 3.7, 3.12 and 3.13, unless it changes files or uses the network.

  -o OUT.html      write the page there, and do not open it
  --lang en|zh     start in English or Chinese, whatever the browser prefers
  --rerun          run each version even if the program changes things
  --edit           serve it on loopback, with a program that can be changed
  --static DIR     write that as a site, which runs pitu as WebAssembly
  --wasm FILE      the pitu.wasm for --static, if Go is not to build it
` + watchUsage + `
Example: pitu explore --python 3.7 -o lesson.html loop.py
`

type exploreCommand struct {
	watchCommand
	language     string
	rerun, serve bool
	site, wasm   string
}

// explore is the subcommand "pitu explore".
func explore(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	var c exploreCommand
	flags := c.flags("explore")
	flags.BoolVar(&c.rerun, "rerun", false, "")
	flags.BoolVar(&c.serve, "edit", false, "")
	flags.StringVar(&c.site, "static", "", "")
	flags.StringVar(&c.wasm, "wasm", "", "")
	flags.Func("lang", "", func(name string) error {
		if c.language = name; name != "en" && name != "zh" {
			return errors.New("the languages are en and zh")
		}
		return nil
	})
	return inspect.Status("explore", c.run(flags, args, stdin, stdout, stderr), stderr)
}

func (c *exploreCommand) run(flags *flag.FlagSet, args []string, stdin io.Reader, stdout, stderr io.Writer) error {
	operands, err := inspect.Parse(flags, args, exploreUsage, stdout)
	if err != nil {
		return err
	}
	if c.wasm != "" && c.site == "" {
		return inspect.UsageError("--wasm goes with --static")
	} else if c.serve || c.site != "" {
		return c.edit(operands, stdin, stderr)
	}
	loaded, err := c.load(operands, stdin, stdout, stderr)
	if err != nil {
		return err
	}
	program := stepper.Program{Code: loaded.Code, Compiled: loaded.Kind != inspect.SourceFile}
	program.Source, _ = loaded.Source() // a page does without
	path := c.out
	if path == "" {
		folder, err := os.MkdirTemp("", "pitu-explore-")
		if err != nil {
			return err
		}
		path = filepath.Join(folder, "index.html")
	}
	err = wholefile.Fill(path, 0o666, func(w io.Writer) error {
		result, err := stepper.Page(w, program, stepper.PageOptions{Options: c.Options, Language: c.language, Rerun: c.rerun})
		reportStop("explore", result, stderr) // the page shows how the program ended, so that is no failure here
		return err
	})
	if err == nil && c.out == "" {
		show("file://"+filepath.ToSlash(path), "the page is "+path, stderr)
	}
	return err
}

// show says where a page is, and has a browser open it.
func show(address, where string, stderr io.Writer) {
	fmt.Fprintln(stderr, "pitu explore:", where)
	if err := browser.OpenURL(address); err != nil {
		fmt.Fprintln(stderr, "pitu explore: no browser opened it:", err)
	}
}
