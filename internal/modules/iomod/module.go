// Package iomod is the module _io: raw files, the buffers over them, the text
// layer over those, and files in memory.
//
// Each layer talks to the one below through Python methods, so that any object
// can stand there, and takes a direct path when that object is exactly ours.
package iomod

import (
	"cmp"
	"strings"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

const (
	defaultBufferSize = 8192
	// diskBufferSize is for regular files, where nobody waits for the next few bytes.
	diskBufferSize = 64 << 10
)

// state is what the module keeps for one interpreter.
type state struct {
	unsupported *object.Type
	open        object.Value
	unflushed   []unflushed
	room        []byte // for File.read
	standard    []*Text
}

// initModule has the classes behind open() and the io module.
//
//py:module Module _io
func initModule(t *object.Thread, m *object.Module) error {
	unsupported, err := unsupportedType(t)
	if err != nil {
		return err
	}
	m.AddTypes(t, BaseType, RawBaseType, BufferedBaseType, TextBaseType, FileType, ReaderType, WriterType, RandomType,
		PairType, TextType, NewlineDecoderType, BytesIOType, StringIOType, object.BlockingIOError)
	m.Set(t, "UnsupportedOperation", unsupported.Value())
	m.Set(t, "open", OpenFunction(t))
	m.Set(t, "DEFAULT_BUFFER_SIZE", object.Int(defaultBufferSize))
	return nil
}

// OpenFunction returns the built-in open, which exists before the module does.
func OpenFunction(t *object.Thread) object.Value {
	s := object.State[state](t)
	if s.open.IsNil() {
		s.open = oscall.Function(t, Module, "open")
	}
	return s.open
}

func unsupportedType(t *object.Thread) (_ *object.Type, err error) {
	s := object.State[state](t)
	if s.unsupported == nil {
		s.unsupported, err = t.NewClass("io.UnsupportedOperation", nil, object.OSError, object.ValueError)
	}
	return s.unsupported, err
}

func unsupported(t *object.Thread, message string) error {
	ty, err := unsupportedType(t)
	if err != nil {
		return err
	}
	return t.Raise(ty, "%s", message)
}

// optionalText is a parameter that is a str or None.
func optionalText(t *object.Thread, v object.Value, function, name string) (text string, given bool, err error) {
	if v.IsNilOrNone() {
		return "", false, nil
	}
	s, ok := object.AsStr(v)
	switch {
	case !ok:
		return "", false, object.Param{Function: function, Label: "argument '" + name + "'"}.WrongType(t, "str or None", v)
	case strings.IndexByte(s.String(), 0) >= 0:
		return "", false, t.Raise(object.ValueError, "embedded null character")
	}
	text, err = t.TextOrBytes(v)
	return text, true, err
}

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

// textEncoding returns encoding, or the name of the default one if that is None.
//
//py:def text_encoding(encoding, stacklevel=2, /)
func textEncoding(t *object.Thread, encoding object.Value, stackLevel int) (object.Value, error) {
	if !encoding.IsNone() {
		return encoding, nil
	}
	return t.NewStr(defaultEncoding(t)).Value(), warnOfDefaultEncoding(t, stackLevel)
}

func defaultEncoding(t *object.Thread) string {
	if sysFlag(t, nameUTF8Mode) {
		return "utf-8"
	}
	return "locale"
}

func warnOfDefaultEncoding(t *object.Thread, stackLevel int) error {
	if !sysFlag(t, nameWarnEncoding) {
		return nil
	}
	return t.Warn(object.EncodingWarning, stackLevel, "'encoding' argument not specified")
}

// sysFlag reports whether a field of sys.flags is set.
func sysFlag(t *object.Thread, name *object.Str) bool {
	flags := t.Sys().GetStr(nameFlags)
	if flags.IsNil() {
		return false
	}
	flag, err := t.FindAttr(flags, name)
	return err == nil && flag.IsScalar() && flag.Int() != 0
}

// StandardStream returns sys.stdin, sys.stdout or sys.stderr for fd 0, 1 or 2, or None if
// that is not open. An empty encoding or errors means the default, and unbuffered is the flag -u.
func StandardStream(t *object.Thread, fd int, encoding, errors string, unbuffered bool) (object.Value, error) {
	stat, err := t.Interp.Host.Stat(host.Descriptor(fd))
	if err != nil {
		return object.None, nil
	}
	raw := object.New[File](t, FileType)
	raw.fd, raw.isOpen, raw.standard, raw.kind = fd, true, true, stat.Mode&host.TypeMask
	raw.canRead, raw.canWrite = fd == 0, fd != 0
	t.SetOwnAttr(raw.Value(), nameName, t.NewStr([...]string{"<stdin>", "<stdout>", "<stderr>"}[fd]).Value())
	buffer := raw.Value()
	if fd == 0 || !unbuffered {
		b, err := raw.buffered(t, defaultBufferSize)
		if err != nil {
			return object.Value{}, err
		}
		buffer = b.Value()
	}
	if fd == 2 {
		errors = "backslashreplace"
	}
	byLine := !unbuffered && (fd == 2 || raw.kind == host.TypeChar && t.Interp.Host.IsTerminal(fd))
	text := object.New[Text](t, TextType)
	err = text.init(t, buffer, t.NewStr(cmp.Or(encoding, "utf-8")).Value(), t.NewStr(cmp.Or(errors, "strict")).Value(),
		object.ASCIIChar('\n').Value(), byLine, unbuffered)
	t.SetOwnAttr(text.Value(), nameMode, object.ASCIIChar("rww"[fd]).Value())
	s := object.State[state](t)
	s.standard = append(s.standard, text)
	return text.Value(), err
}
