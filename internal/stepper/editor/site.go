package editor

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/pitu/pitu/internal/wholefile"
)

//go:embed worker.js
var workerJS []byte

// WriteSite fills a folder with the editor as plain files. args is the command line
// by which pitu serves it. wasm is the path of pitu as WebAssembly, with Go's
// wasm_exec.js beside it; if it is "", both come from Go.
func (e *Editor) WriteSite(folder, wasm string, args []string) error {
	support := filepath.Join(filepath.Dir(wasm), "wasm_exec.js")
	if wasm == "" {
		scratch, err := os.MkdirTemp("", "pitu-wasm-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(scratch)
		wasm = filepath.Join(scratch, "pitu.wasm")
		if support, err = buildWasm(wasm); err != nil {
			return fmt.Errorf("%w; or else give --wasm the pitu.wasm of a release's js-wasm archive", err)
		}
	}
	program, err := os.ReadFile(wasm)
	if err != nil {
		return err
	} else if !bytes.HasPrefix(program, []byte("\x00asm")) {
		return fmt.Errorf("%s is not WebAssembly", wasm)
	}
	supportJS, err := os.ReadFile(support)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	index := filepath.Join(folder, "index.html")
	if old, err := os.ReadFile(index); err == nil && !bytes.Contains(old, []byte(generator)) {
		return fmt.Errorf("%s is there already, and pitu did not write it", index)
	}
	return errors.Join(
		wholefile.Write(filepath.Join(folder, "pitu.wasm"), program, 0o666),
		wholefile.Write(filepath.Join(folder, "wasm_exec.js"), supportJS, 0o666),
		wholefile.Write(filepath.Join(folder, "pitu-worker.js"), workerJS, 0o666),
		wholefile.Write(index, []byte(e.page(args)), 0o666),
	)
}

// generator marks the editor's page.
const generator = `<meta name="generator" content="pitu">`

// buildWasm builds pitu from the source that this program was built from, in a checkout
// or in Go's module cache. If the build kept no paths, the current folder must be in
// a checkout. It returns the path of wasm_exec.js.
func buildWasm(out string) (support string, err error) {
	_, file, _, _ := runtime.Caller(0)
	source := ""
	if _, err := os.Stat(file); err == nil {
		source = filepath.Dir(file)
	}
	run := func(args ...string) (string, error) {
		cmd := exec.Command("go", args...)
		cmd.Dir, cmd.Env = source, append(os.Environ(), "GOOS=js", "GOARCH=wasm")
		var stderr strings.Builder
		cmd.Stderr = &stderr
		output, err := cmd.Output()
		if err != nil {
			err = fmt.Errorf("building pitu as WebAssembly needs Go and pitu's source (%w: %s)", err, strings.Join(strings.Fields(stderr.String()), " "))
		}
		return strings.TrimSpace(string(output)), err
	}
	if _, err := run("build", "-buildvcs=false", "-ldflags=-s -w", "-o", out, "github.com/pitu/pitu/cmd/pitu"); err != nil {
		return "", err
	}
	root, err := run("env", "GOROOT")
	return filepath.Join(root, "lib", "wasm", "wasm_exec.js"), err
}
