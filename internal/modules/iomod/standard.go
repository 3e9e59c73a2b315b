package iomod

import (
	"cmp"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/object"
)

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
