package cli

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strconv"

	"github.com/pitu/pitu/internal/cli/inspect"
	"github.com/pitu/pitu/internal/stepper"
	"github.com/pitu/pitu/internal/stepper/editor"
	"github.com/pitu/pitu/internal/syntax"
)

// firstProgram is what the editor starts with if it is given none.
const firstProgram = `for word in ["step", "by", "step"]:
    print(word.upper())
`

// edit serves the editor, or writes it as a site.
func (c *exploreCommand) edit(operands []string, stdin io.Reader, stderr io.Writer) (err error) {
	switch {
	case c.out != "" || c.serve && c.site != "":
		return inspect.UsageError("give only one of -o, --edit and --static")
	case c.noSandbox:
		return inspect.UsageError("a program in the editor always runs in the sandbox")
	case c.site != "" && c.box.On:
		return inspect.UsageError("a site has the sandbox's own limits, and takes none of its flags")
	}
	e := &editor.Editor{Name: "program.py", Source: firstProgram, Language: c.language}
	if e.Version, err = inspect.SourceVersion(c.Version); err != nil {
		return err
	}
	if c.Argv = []string{e.Name}; len(operands) > 0 || c.HasCode() {
		file, err := c.read(operands, stdin)
		if err != nil {
			return err
		} else if file.Kind != inspect.SourceFile {
			return fmt.Errorf("%s: it is compiled, and the editor needs source", file.Name)
		}
		if e.Source, err = syntax.Decode(file.Data, file.Name); err != nil {
			return err
		}
		if c.File != "" {
			e.Name = filepath.Base(c.File)
		}
	}
	if c.site != "" {
		args := []string{"explore", "--edit", "--python", e.Version.String(), "--max-steps", strconv.Itoa(cmp.Or(c.MaxSteps, stepper.DefaultMaxSteps))}
		if c.language != "" {
			args = append(args, "--lang", c.language)
		}
		if c.Library {
			args = append(args, "--library")
		}
		if c.wasm == "" {
			fmt.Fprintln(stderr, "pitu explore: building pitu as WebAssembly, which takes a minute the first time")
		}
		return e.WriteSite(c.site, c.wasm, args)
	}
	c.box.On = true
	e.Options = func(stdin io.Reader) (stepper.PageOptions, error) {
		o, err := c.options(stdin)
		return stepper.PageOptions{Options: o, Language: c.language, Rerun: c.rerun}, err
	}
	if _, err := e.Options(nil); err != nil {
		return err
	}
	return e.Serve(func(address string) { show(address, "the editor is at "+address+" until Ctrl-C", stderr) })
}
