package object

import "github.com/pitu/pitu/internal/codec"

// CodecError turns a failure of package codec into its exception, and leaves any other error alone.
func (t *Thread) CodecError(err error) error {
	f, ok := err.(*codec.Failure)
	if !ok {
		return err
	}
	ty, input := UnicodeDecodeError, t.NewBytes(f.Input).Value()
	if !f.Decoding {
		ty, input = UnicodeEncodeError, t.NewStr(f.Input).Value()
	}
	return t.RaiseArgs(ty, t.NewStr(f.Encoding).Value(), input, Int(f.Start), Int(f.End), t.NewStr(f.Reason).Value())
}

// CodecHandler returns the error handler of that name for one conversion. As in
// CPython, the name is not looked up until something fails.
func (t *Thread) CodecHandler(name string) codec.Handler {
	if name == "strict" || name == "" {
		return nil
	}
	return (&codecHandler{t: t, name: name}).handle
}

type codecHandler struct {
	t         *Thread
	name      string
	exception *Exception // made once, and updated for each later failure
	added     Tally
	builtin   codec.Handler // once it is known to be the one
}

func (h *codecHandler) handle(f *codec.Failure) (codec.Fix, error) {
	t := h.t
	if err := t.Step(1); err != nil {
		return codec.Fix{}, err
	}
	if h.builtin != nil {
		return h.builtin(f)
	}
	function, registered := State[Codecs](t).Handlers[h.name]
	if !registered {
		if builtin := codec.Builtin(h.name, f.Decoding); builtin != nil {
			// Of the replacements, only names are much longer than what they replace.
			const nameBytes = 32
			if h.name == "namereplace" {
				if err := h.added.Add(t, nameBytes*(f.End-f.Start)); err != nil {
					return codec.Fix{}, err
				}
			} else {
				h.builtin = builtin
			}
			return builtin(f)
		}
		if codec.Builtin(h.name, false) != nil {
			return codec.Fix{}, t.Raise(TypeError, "don't know how to handle UnicodeDecodeError in error callback")
		}
		return codec.Fix{}, t.Raise(LookupError, "unknown error handler name '%s'", h.name)
	}
	if err := h.describe(f); err != nil {
		return codec.Fix{}, err
	}
	result, err := t.Call(function, h.exception.Value())
	if err != nil {
		return codec.Fix{}, err
	}
	return h.readFix(f, result)
}

// describe makes the exception tell of f.
func (h *codecHandler) describe(f *codec.Failure) error {
	t := h.t
	if h.exception == nil {
		err := t.CodecError(f)
		if !Matches(err, UnicodeError) {
			return err
		}
		h.exception = err.(*Exception)
		return nil
	}
	values := [...]Value{Int(f.Start), Int(f.End), t.NewStr(f.Reason).Value()}
	for i, name := range [...]string{"start", "end", "reason"} {
		if err := t.SetAttr(h.exception.Value(), t.Intern(name), values[i]); err != nil {
			return err
		}
	}
	return nil
}

// readFix checks what a Python handler returned.
func (h *codecHandler) readFix(f *codec.Failure, result Value) (fix codec.Fix, err error) {
	t := h.t
	pair, ok := AsTuple(result)
	if ok = ok && len(pair.Items) == 2; ok {
		fix.IsBytes = pair.Items[0].Shape().Kind == KindBytes && !f.Decoding
		ok = fix.IsBytes || isStr(pair.Items[0])
	}
	if !ok && f.Decoding {
		return fix, t.Raise(TypeError, "decoding error handler must return (str, int) tuple")
	} else if !ok {
		return fix, t.Raise(TypeError, "encoding error handler must return (str/bytes, int) tuple")
	}
	fix.Text, _ = textOf(pair.Items[0])
	if err := h.added.Add(t, len(fix.Text)); err != nil {
		return fix, err
	}
	if fix.Resume, err = t.IndexOr(pair.Items[1], nil); err != nil {
		return fix, err
	}
	if f.Decoding {
		input, err := t.GetAttr(h.exception.Value(), t.Intern("object"))
		if err != nil {
			return fix, err
		}
		b, ok := AsBytes(input)
		if !ok {
			return fix, t.Raise(TypeError, "object attribute must be bytes")
		}
		f.Input = b.s
	}
	if fix.Resume < 0 {
		fix.Resume += f.Length()
	}
	if fix.Resume < 0 || fix.Resume > f.End && fix.Resume > f.Length() || f.Decoding && fix.Resume > len(f.Input) {
		return fix, t.Raise(IndexError, "position %d from error handler out of bounds", fix.Resume)
	}
	return fix, nil
}
