package iomod

import (
	"strings"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// Open opens a file, by its path or its descriptor, and returns a stream. mode has one of
// r (read), w (replace), x (create) and a (append), and may add + (both ways) and b (bytes, not text).
//
//py:def open(file, mode='r', buffering=-1, encoding=None, errors=None, newline=None, closefd=True, opener=None)
func Open(t *object.Thread, file object.Value, mode string, buffering int, encoding, errors, newline object.Value, closeFD bool, opener object.Value) (object.Value, error) {
	if err := checkOpenArguments(t, mode, buffering, [...]object.Value{encoding, errors, newline}); err != nil {
		return object.Value{}, err
	}
	if _, isFloat := object.AsFloat(file); !isFloat && !t.HasIndex(file) {
		var err error
		if file, err = oscall.FSPath(t, file); err != nil {
			return object.Value{}, err
		}
	}
	raw := object.New[File](t, FileType)
	defer t.Unpin(t.Pin(raw.Value()))
	if err := raw.init(t, file, strings.Replace(mode, "t", "", 1), closeFD, opener); err != nil {
		return object.Value{}, err
	}
	binary := strings.Contains(mode, "b")
	if buffering == 0 && binary {
		return raw.Value(), nil
	}
	if buffering == 0 {
		return object.Value{}, chain(t.Raise(object.ValueError, "can't have unbuffered text I/O"), raw.close(t))
	}
	buffer, err := raw.buffered(t, buffering)
	if err != nil {
		return object.Value{}, chain(err, raw.close(t))
	}
	if binary {
		return buffer.Value(), nil
	}
	text := object.New[Text](t, TextType)
	t.Pin(buffer.Value())
	byLine := buffering == 1 || buffering < 0 && raw.kind == host.TypeChar && t.Interp.Host.IsTerminal(raw.fd)
	if err := text.init(t, buffer.Value(), encoding, errors, newline, byLine, false); err != nil {
		return object.Value{}, chain(err, buffer.close(t))
	}
	t.SetOwnAttr(text.Value(), nameMode, t.NewStr(mode).Value())
	return text.Value(), nil
}

func checkOpenArguments(t *object.Thread, mode string, buffering int, options [3]object.Value) error {
	binary, ways := strings.Contains(mode, "b"), 0
	for i, c := range []byte(mode) {
		if c == 0 {
			return t.Raise(object.ValueError, "embedded null character")
		}
		if strings.IndexByte("rwxa+tb", c) < 0 || strings.IndexByte(mode[:i], c) >= 0 {
			return t.Raise(object.ValueError, "invalid mode: '%s'", mode)
		}
		if strings.IndexByte("rwxa", c) >= 0 {
			ways++
		}
	}
	if binary && strings.Contains(mode, "t") {
		return t.Raise(object.ValueError, "can't have text and binary mode at once")
	}
	if ways > 1 {
		return t.Raise(object.ValueError, "must have exactly one of create/read/write/append mode")
	}
	for i, phrase := range [...]string{"an encoding", "an errors", "a newline"} {
		_, name, _ := strings.Cut(phrase, " ")
		if _, given, err := optionalText(t, options[i], "open", name); err != nil {
			return err
		} else if given && binary {
			return t.Raise(object.ValueError, "binary mode doesn't take %s argument", phrase)
		}
	}
	if binary && buffering == 1 {
		return t.Warn(object.RuntimeWarning, 1, "line buffering (buffering=1) isn't supported in binary mode, the default buffer size will be used")
	}
	return nil
}

// buffered returns the buffer that suits the file's mode. A size under 2 means the default.
func (f *File) buffered(t *object.Thread, size int) (*Buffered, error) {
	ty := ReaderType
	if f.canWrite {
		if ty = WriterType; f.canRead {
			ty = RandomType
		}
	}
	if size < 2 {
		if size = defaultBufferSize; f.kind == host.TypeRegular {
			size = diskBufferSize
		}
	}
	b := object.New[Buffered](t, ty)
	return b, b.init(t, f.Value(), size)
}

// openCode opens a file of Python code, to be read as bytes.
//
//py:def open_code(path)
func openCode(t *object.Thread, path *object.Str) (object.Value, error) {
	return Open(t, path.Value(), "rb", -1, object.None, object.None, object.None, true, object.None)
}
