package pickle

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/object"
)

// unpickler reads pickles from a binary file. A pickle can run any code: read only those that you trust.
//
//py:type UnpicklerType _pickle.Unpickler subclass new
type unpickler struct {
	object.Header
	*state
	protocol         int
	fixImports       bool
	encoding, errors string // of the strings of Python 2

	stack []object.Value
	fence int   // where the latest mark is: no opcode reaches below it
	marks []int // the fences before it
	memo  numbered

	data   []byte
	at     int
	peeked bool // data was only peeked at, so the file has yet to move past data[:at]

	read, readLine, peek, buffers object.Value // any may be nil
}

var (
	namePersistentLoad = object.Name("persistent_load")
	nameFindClass      = object.Name("find_class")
)

func (u *unpickler) configure(t *object.Thread, fixImports bool, encoding, errors string, buffers object.Value) (err error) {
	*u = unpickler{Header: u.Header, state: object.State[state](t), fixImports: fixImports, encoding: encoding, errors: errors}
	if !buffers.IsNone() {
		u.buffers, err = t.Iter(buffers)
	}
	return err
}

//py:def Unpickler.__init__(file, *, fix_imports=True, encoding='ASCII', errors='strict', buffers=None)
func (u *unpickler) init(t *object.Thread, file object.Value, fixImports bool, encoding, errors string, buffers object.Value) error {
	err := u.configure(t, fixImports, encoding, errors, buffers)
	methods := [...]*object.Value{&u.peek, &u.readLine, &u.read}
	for i, name := range [...]string{"peek", "readline", "read"} {
		if err == nil {
			*methods[i], err = t.FindAttr(file, t.Intern(name))
		}
	}
	if err == nil && (u.read.IsNil() || u.readLine.IsNil()) {
		u.read, err = object.Value{}, t.Raise(object.TypeError, "file must have 'read' and 'readline' attributes")
	}
	return err
}

// load reads the next pickle from the file and returns its object.
//
//py:def Unpickler.load()
func (u *unpickler) load(t *object.Thread) (object.Value, error) {
	if u.read.IsNil() {
		return object.Value{}, t.Raise(object.State[state](t).unpickling, "Unpickler.__init__() was not called by %s.__init__()", u.Type().Name)
	}
	return u.run(t)
}

// noPersistentLoad raises UnpicklingError. A subclass returns the object that has that ID.
//
//py:def Unpickler.persistent_load(pid, /)
func (*unpickler) noPersistentLoad(t *object.Thread, _ object.Value) error {
	return t.Raise(object.State[state](t).unpickling, "A load persistent id instruction was encountered, but no persistent_load function was specified.")
}

// findClass returns the object that a pickle names, and imports its module. A subclass may refuse some.
//
//py:def Unpickler.find_class(module_name, global_name, /)
func (u *unpickler) findClass(t *object.Thread, moduleName, name string) (_ object.Value, err error) {
	if u.protocol < 3 && u.fixImports {
		if moduleName, name, err = translate(t, "", moduleName, name); err != nil {
			return object.Value{}, err
		}
	}
	if moduleName == "" {
		return object.Value{}, t.Raise(object.ValueError, "Empty module name")
	}
	module, err := t.Import(moduleName)
	if err != nil {
		return object.Value{}, err
	}
	path := []string{name}
	if u.protocol >= 4 {
		if path = strings.Split(name, "."); slices.Contains(path, "<locals>") {
			return object.Value{}, raise(t, object.AttributeError, "Can't get local attribute %R on %R", t.NewStr(name).Value(), module)
		}
	}
	found, _, err := follow(t, module, path)
	if found.IsNil() && err == nil {
		err = raise(t, object.AttributeError, "Can't get attribute %R on %R", t.NewStr(name).Value(), module)
	}
	return found, err
}

func (u *unpickler) truncated(t *object.Thread) error {
	return t.Raise(u.unpickling, "pickle data was truncated")
}

// settle moves the file to just after what has been used.
func (u *unpickler) settle(t *object.Thread) (err error) {
	if u.peeked {
		used := u.at
		if u.data, u.at, u.peeked = nil, 0, false; used > 0 {
			_, err = t.Call(u.read, object.Int(used))
		}
	}
	return err
}

// fetch replaces data with what a method of the file returns.
func (u *unpickler) fetch(t *object.Thread, method object.Value, args ...object.Value) error {
	if method.IsNil() {
		return u.truncated(t)
	}
	if err := u.settle(t); err != nil {
		return err
	}
	chunk, err := t.Call(method, args...)
	if err == nil {
		u.data, err = t.BytesLike(chunk)
		u.at = 0
	}
	return err
}

// need makes sure that data has n more bytes.
func (u *unpickler) need(t *object.Thread, n int) error {
	const lookAhead = 128 << 10
	if n <= len(u.data)-u.at {
		return nil
	}
	if !u.peek.IsNil() && n < lookAhead {
		switch err := u.fetch(t, u.peek, object.Int(lookAhead)); {
		case object.Matches(err, object.NotImplementedError):
			u.peek = object.Value{}
		case err != nil:
			return err
		default:
			if u.peeked = true; n <= len(u.data) {
				return nil
			}
		}
	}
	err := u.fetch(t, u.read, object.Int(n))
	if err == nil && len(u.data) < n {
		err = u.truncated(t)
	}
	return err
}

// take returns the next n bytes, which are valid until the next read.
func (u *unpickler) take(t *object.Thread, n int) ([]byte, error) {
	if n > len(u.data)-u.at {
		if err := u.need(t, n); err != nil {
			return nil, err
		}
	}
	u.at += n
	return u.data[u.at-n : u.at], nil
}

// number reads an unsigned number of that many bytes.
func (u *unpickler) number(t *object.Thread, width int) (n uint64, err error) {
	data, err := u.take(t, width)
	for i, b := range data {
		n |= uint64(b) << (8 * i)
	}
	return n, err
}

// length is number for the size of what follows an opcode.
func (u *unpickler) length(t *object.Thread, width int, opcode string) (int, error) {
	n, err := u.number(t, width)
	if n > math.MaxInt {
		return 0, t.Raise(object.OverflowError, "%s exceeds system's maximum size of %d bytes", opcode, math.MaxInt)
	}
	return int(n), err
}

// counted reads a length of that many bytes, and then as many as it says.
func (u *unpickler) counted(t *object.Thread, width int, opcode string) ([]byte, error) {
	n, err := u.length(t, width, opcode)
	if err == nil && n > math.MaxInt32 && (opcode == "LONG" || opcode == "BINSTRING") {
		err = t.Raise(u.unpickling, "%s pickle has negative byte count", opcode)
	}
	if err != nil {
		return nil, err
	}
	return u.take(t, n)
}

// line returns the next line, of at least that length, without its end.
func (u *unpickler) line(t *object.Thread, least int) ([]byte, error) {
	end := bytes.IndexByte(u.data[u.at:], '\n')
	if end < 0 {
		if err := u.fetch(t, u.readLine); err != nil {
			return nil, err
		}
		end = bytes.IndexByte(u.data, '\n')
	}
	if end < least {
		return nil, u.truncated(t)
	}
	u.at += end + 1
	return u.data[u.at-end-1 : u.at-1], nil
}

// run carries out opcodes up to the end of one pickle.
func (u *unpickler) run(t *object.Thread) (object.Value, error) {
	u.stack, u.fence, u.marks, u.protocol = nil, 0, nil, 0
	for {
		if u.at == len(u.data) {
			if err := u.need(t, 1); object.Matches(err, u.unpickling) {
				return object.Value{}, t.Raise(object.EOFError, "Ran out of input")
			} else if err != nil {
				return object.Value{}, err
			}
		}
		op := u.data[u.at]
		if u.at++; op == opStop {
			result, err := u.pop(t, 1)
			if err != nil {
				return object.Value{}, err
			}
			return result[0], u.settle(t)
		}
		v, err := u.perform(t, op)
		if err = cmp.Or(err, t.Step(1)); err != nil {
			return object.Value{}, err
		}
		if !v.IsNil() {
			u.stack = push(u.stack, v)
		}
	}
}

func (u *unpickler) underflow(t *object.Thread) error {
	if len(u.marks) > 0 {
		return t.Raise(u.unpickling, "unexpected MARK found")
	}
	return t.Raise(u.unpickling, "unpickling stack underflow")
}

// pop takes the top n values off the stack. They are valid until the next push.
func (u *unpickler) pop(t *object.Thread, n int) ([]object.Value, error) {
	rest := len(u.stack) - n
	if rest < u.fence {
		return nil, u.underflow(t)
	}
	values := u.stack[rest:]
	u.stack = u.stack[:rest]
	return values, nil
}

// popMarked is pop for all above the latest mark, which it removes.
func (u *unpickler) popMarked(t *object.Thread) ([]object.Value, error) {
	last := len(u.marks) - 1
	if last < 0 {
		return nil, t.Raise(u.unpickling, "could not find MARK")
	}
	n := len(u.stack) - u.fence
	u.fence, u.marks = u.marks[last], u.marks[:last]
	return u.pop(t, n)
}

func (u *unpickler) top(t *object.Thread) (object.Value, error) {
	if len(u.stack) <= u.fence {
		return object.Value{}, u.underflow(t)
	}
	return u.stack[len(u.stack)-1], nil
}
