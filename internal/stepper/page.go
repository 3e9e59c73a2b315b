package stepper

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"embed"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"html"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile"
	"github.com/pitu/pitu/internal/flowgraph"
)

//go:embed page/*.js page/page.css page/page.html
var pageFiles embed.FS

// Program is what a page shows.
type Program struct {
	Code *bc.Code
	// Source is the contents of Code's source file, or nil.
	Source []byte
	// Compiled says that Code came from a .pyc, so that there is no other version of it.
	Compiled bool
}

// PageOptions says how to make a page.
type PageOptions struct {
	Options
	Language string // "en", "zh", or "" for the browser's
	// Rerun has the program run under each version even if it acts outside itself.
	Rerun bool
}

// A book is the data in a page. The large parts are gzipped JSON, unpacked when first needed.
type book struct {
	Title     string     `json:"title"`
	Language  string     `json:"language"`
	First     string     `json:"first"` // the version to show first
	Sentences phrasebook `json:"sentences"`
	Files     []byte     `json:"files"`
	Runs      []pageRun  `json:"runs"`
}

// A pageRun has a recording, or else the reason why not: a syntax error, or what an earlier run did outside itself.
type pageRun struct {
	Version   string `json:"version"`
	Recording []byte `json:"recording,omitzero"`
	Problem   string `json:"problem,omitzero"`
	Action    string `json:"action,omitzero"`
}

// Page runs a program, and writes an HTML page that replays it. Source is then run
// again as each other version, quietly. The result is that of the first run.
func Page(w io.Writer, p Program, o PageOptions) (first Result, err error) {
	b := book{Title: filepath.Base(p.Code.Filename), Language: o.Language, First: p.Code.Version.String(), Sentences: readSentences()}
	files, reruns := &library{host: o.Host}, &tape{Host: o.Host}
	files.add(p.Code.Filename, p.Source)
	o.Host = reruns
	record := func(code *bc.Code) (packed []byte, result Result, err error) {
		r := newRecording(b.Sentences)
		if result, err = run(code, &o.Options, newConsole(&o.Options), r); err != nil {
			return nil, result, err
		}
		r.finish(result, files)
		packed, err = pack(r)
		return packed, result, err
	}
	b.Runs = []pageRun{{Version: b.First}}
	if b.Runs[0].Recording, first, err = record(p.Code); err != nil {
		return first, err
	}
	o.Stdout, o.Stderr = nil, nil
	for _, v := range bc.Versions {
		if v == p.Code.Version || !compile.Supports(v) || p.Compiled {
			continue
		}
		other := pageRun{Version: v.String()}
		switch code, err := compile.Source(p.Source, p.Code.Filename, compile.Options{Version: v, Optimize: o.Optimize}); {
		case err != nil:
			other.Problem = err.Error()
		case first.Interrupted:
			other.Action = "was interrupted"
		case reruns.acted() != "" && !o.Rerun:
			other.Action = reruns.acted()
		default:
			reruns.rewind()
			if other.Recording, _, err = record(code); err != nil {
				return first, err
			}
		}
		b.Runs = append(b.Runs, other)
	}
	slices.SortFunc(b.Runs, func(a, b pageRun) int {
		return cmp.Or(len(a.Version)-len(b.Version), cmp.Compare(a.Version, b.Version))
	})
	if b.Files, err = pack(files.files); err != nil {
		return first, err
	}
	return first, b.write(w)
}

func pack(v any) ([]byte, error) {
	var packed bytes.Buffer
	zipper, _ := gzip.NewWriterLevel(&packed, 2) // a valid level, and nearly as fast as 1
	err := cmp.Or(json.MarshalWrite(zipper, v, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)), zipper.Close())
	return packed.Bytes(), err
}

// joined returns the page's files that match a pattern, one after another.
func joined(pattern string) string {
	var text strings.Builder
	names, _ := fs.Glob(pageFiles, pattern) // they are built in, so neither call can fail
	for _, name := range names {
		data, _ := pageFiles.ReadFile(name)
		text.Write(data)
	}
	return text.String()
}

func (b *book) write(w io.Writer) error {
	// With "<" escaped, nothing in it can end the script.
	data, err := json.Marshal(b, jsontext.EscapeForHTML(true), jsontext.AllowInvalidUTF8(true), json.Deterministic(true))
	if err != nil {
		return err
	}
	_, err = strings.NewReplacer(
		"{{title}}", html.EscapeString(b.Title),
		"/*style*/", flowgraph.Style(`:root[data-theme="dark"]`)+joined("page/page.css"),
		"{{book}}", string(data),
		"/*script*/", joined("page/*.js"),
	).WriteString(w, joined("page/page.html"))
	return err
}
