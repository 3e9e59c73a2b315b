package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/dis"
	"github.com/pitu/pitu/internal/marshal"
)

// check compares stem.pyc with its listing in stem.txt.
func check(stem string) error {
	pyc, err := os.ReadFile(stem + ".pyc")
	if err != nil {
		return err
	}
	want, err := os.ReadFile(stem + ".txt")
	if err != nil {
		return err
	}
	// Listing what pitu wrote checks the writer along with the reader.
	header, code, err := marshal.ReadPyc(pyc)
	if err == nil {
		pyc, err = marshal.AppendPyc(nil, header, code)
	}
	if err == nil {
		_, code, err = marshal.ReadPyc(pyc)
	}
	if err != nil {
		return err
	}
	units := dis.Units(code)
	var got strings.Builder
	if err := dis.Print(&got, units, dis.Options{}); err != nil {
		return err
	}
	for _, u := range units {
		if err := checkCode(u.Code); err != nil {
			return fmt.Errorf("line %d: %w", u.Code.FirstLine, err)
		}
	}
	return compareListings(got.String(), string(want))
}

func checkCode(c *bytecode.Code) error {
	var table []byte
	handlers, _ := c.Handlers()
	for _, h := range handlers {
		table = bytecode.AppendHandler(table, h)
	}
	if !bytes.Equal(table, c.ExceptionTable) {
		return errors.New("the exception table encodes differently")
	}
	if c.Version >= bytecode.V310 { // co_lnotab has entries that its spans do not show
		lines := bytecode.NewLineEncoder(c.Version, c.FirstLine)
		for span := range c.Spans() {
			lines.Add(span.End-span.Start, span.Position)
		}
		if !bytes.Equal(lines.Table, c.LineTable) {
			return errors.New("the line table encodes differently")
		}
	}
	if c.Version.Runnable() {
		return bytecode.Verify(c)
	}
	return nil
}

func compareListings(got, want string) error {
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want, "\n")
	address := regexp.MustCompile(` at 0x[0-9a-f]+, file `)
	escape := regexp.MustCompile(`\\\\|\\u[0-9a-f]{4}|\\U[0-9a-f]{8}`)
	// normal hides addresses, the order of sets, and which characters are printable.
	normal := func(line string) string {
		line = escape.ReplaceAllStringFunc(address.ReplaceAllString(line, ""), func(e string) string {
			if n, err := strconv.ParseInt(e[2:], 16, 32); err == nil && (n < 0xd800 || n > 0xdfff) {
				return string(rune(n))
			}
			return e
		})
		before, items, isSet := strings.Cut(line, "frozenset(")
		if !isSet {
			return line
		}
		sorted := []byte(items)
		slices.Sort(sorted)
		return before + string(sorted)
	}
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] && normal(gotLines[i]) != normal(wantLines[i]) {
			return fmt.Errorf("line %d of the listing is\n\t%.200q, not\n\t%.200q", i+1, gotLines[i], wantLines[i])
		}
	}
	if len(gotLines) != len(wantLines) {
		return fmt.Errorf("the listing has %d lines, not %d", len(gotLines), len(wantLines))
	}
	return nil
}
