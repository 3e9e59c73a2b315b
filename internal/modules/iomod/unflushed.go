package iomod

import (
	"slices"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/object"
)

// A program that drops a file counts on its being flushed there and then, but
// nothing tells us when that is. So every stream that holds data for a file is
// listed, and is flushed before the program could notice the difference.

// holder is a stream that holds data back.
type holder interface {
	// drain writes the data to the file, and notes that the stream is no longer listed.
	drain(t *object.Thread) error
}

// unflushed is a function because the search for dead objects does not look into one.
type unflushed func() (holder, *File)

func listUnflushed(t *object.Thread, h holder, f *File) {
	if f != nil && !f.standard {
		s := object.State[state](t)
		s.unflushed = append(s.unflushed, func() (holder, *File) { return h, f })
	}
}

// flushListed drains the streams whose file is chosen, and hands failures to report.
func flushListed(t *object.Thread, chosen func(*File) bool, report func(*File, error)) {
	s := object.State[state](t)
	var due []unflushed
	s.unflushed = slices.DeleteFunc(s.unflushed, func(entry unflushed) bool {
		_, f := entry()
		if f.isOpen && chosen(f) {
			due = append(due, entry)
			return true
		}
		return !f.isOpen
	})
	for _, entry := range due {
		h, f := entry()
		if err := h.drain(t); err != nil {
			report(f, err)
		}
	}
}

// FlushFiles writes out what is buffered for regular files. Call it before the program
// can look at any. Data that cannot be written stays, for close to complain of.
func FlushFiles(t *object.Thread) {
	flushListed(t, func(f *File) bool { return f.kind == host.TypeRegular }, func(*File, error) {})
}

// FlushAtExit writes out all that is buffered, also for standard streams that sys
// no longer names. A failure of those is for whoever flushes sys.stdout to report.
func FlushAtExit(t *object.Thread) {
	flushListed(t, func(*File) bool { return true }, func(f *File, err error) {
		t.ReportUnraisable(err, "Exception ignored in", f.Value())
	})
	for _, text := range object.State[state](t).standard {
		_ = text.drain(t)
	}
}

// fileBelow returns the file at the bottom of a stack of our own streams, or nil.
func fileBelow(v object.Value) *File {
	switch v.Type() {
	case FileType:
		return object.Cast[File](v)
	case ReaderType, WriterType, RandomType:
		return object.Cast[Buffered](v).file
	}
	return nil
}
