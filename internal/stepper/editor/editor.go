// Package editor puts a program that can be changed and run again in front of the
// stepper's page. The runs are made by a server on this machine, or by pitu itself
// as WebAssembly in a site of plain files.
package editor

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"html"
	"io"
	"strings"
	"sync"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile"
	"github.com/pitu/pitu/internal/stepper"
	"github.com/pitu/pitu/internal/syntax"
)

var (
	//go:embed editor.html
	editorHTML string
	//go:embed editor.js
	editorJS string
)

// Editor says what to edit, and how to run it.
type Editor struct {
	Name     string // of the program's file, which is never written
	Source   string // to start from
	Version  bytecode.Version
	Language string
	// Options returns those of a run that is to read stdin. They must close it in.
	Options func(stdin io.Reader) (stepper.PageOptions, error)

	running sync.Mutex
}

// A request is what the page asks to have run.
type request struct {
	Source string `json:"source"`
	Input  string `json:"input"`
}

// An answer has the stepper's page, or the reason why there is none.
type answer struct {
	Page    string `json:"page,omitempty"`
	Problem string `json:"problem,omitempty"`
}

// maxRequest is far more than anyone steps through.
const maxRequest = 1 << 20

// respond answers a request in JSON.
func (e *Editor) respond(body io.Reader) []byte {
	var r request
	var a answer
	data, err := io.ReadAll(io.LimitReader(body, maxRequest+1))
	if len(data) > maxRequest {
		a.Problem = "the program and its input are over 1 MB"
	} else if err == nil {
		if err = json.Unmarshal(data, &r); err == nil {
			a.Page, err = e.run(r)
		}
	}
	if err != nil {
		a.Problem = err.Error()
	}
	data, _ = json.Marshal(a) // strings cannot fail
	return data
}

func (e *Editor) run(r request) (string, error) {
	e.running.Lock()
	defer e.running.Unlock()
	program := stepper.Program{Source: asUTF8(r.Source)}
	var err error
	if program.Code, err = compile.Source(program.Source, e.Name, compile.Options{Version: e.Version}); err != nil {
		return "", err
	}
	o, err := e.Options(strings.NewReader(r.Input))
	if err != nil {
		return "", err
	}
	var page bytes.Buffer
	_, err = stepper.Page(&page, program, o)
	return page.String(), err
}

// asUTF8 makes a coding line true of the editor's text, whatever file that came from.
func asUTF8(source string) []byte {
	if declared := syntax.Encoding(source); declared != "" {
		at := max(strings.Index(source, "coding"), 0)
		source = source[:at] + strings.Replace(source[at:], declared, "utf-8", 1)
	}
	return []byte(source)
}

// page returns the editor's page. If worker is not nil, runs are made by pitu as
// WebAssembly with those arguments, and else by the server that the page came from.
func (e *Editor) page(worker []string) string {
	setup, _ := json.Marshal(map[string]any{"name": e.Name, "source": e.Source, "language": e.Language, "worker": worker})
	return strings.NewReplacer("{{title}}", html.EscapeString(e.Name), "{{setup}}", string(setup), "/*script*/", editorJS).Replace(editorHTML)
}
