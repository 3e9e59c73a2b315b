// Package ospath is the module _ospath: the functions of os.path that programs call most.
package ospath

import (
	"path"
	"strings"

	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// The native half of os.path.
//
//py:module Module _ospath

// text is a path that was given as a str, as bytes, or by __fspath__.
type text struct {
	s     string
	given object.Value
}

// FromPython accepts whatever os.fspath does.
func (p *text) FromPython(t *object.Thread, v object.Value) (err error) {
	if !v.IsExactStr() {
		if v, err = oscall.FSPath(t, v); err != nil {
			return err
		}
	}
	if s, ok := object.AsStr(v); ok {
		p.s = s.String()
	} else {
		p.s = object.Cast[object.Bytes](v).String()
	}
	p.given = v
	return nil
}

func (p text) isBytes() bool { return p.given.Shape().Kind == object.KindBytes }

// like returns s with the type that the path has.
func (p text) like(t *object.Thread, s string) object.Value {
	if p.isBytes() {
		return t.NewBytes(s).Value()
	}
	if s == p.s && p.given.IsExactStr() {
		return p.given
	}
	return t.NewStr(s).Value()
}

// fsEncode returns a path as bytes.
//
//py:def fsencode(filename)
func fsEncode(t *object.Thread, p text) (object.Value, error) {
	if p.isBytes() {
		return p.given, nil
	}
	name, err := oscall.Encode(t, p.given)
	return t.NewBytes(name).Value(), err
}

// fsDecode returns a path as a str.
//
//py:def fsdecode(filename)
func fsDecode(t *object.Thread, p text) object.Value {
	if p.isBytes() {
		return t.DecodeFS(p.s).Value()
	}
	return p.given
}

// normCase returns the path as it is, since case matters here.
//
//py:def normcase(s)
func normCase(p text) object.Value { return p.given }

// isAbs reports whether a path starts at the root.
//
//py:def isabs(s)
func isAbs(p text) bool { return strings.HasPrefix(p.s, "/") }

// join puts slashes between the parts. One that is absolute discards those before it.
//
//py:def join(a, *p)
func join(t *object.Thread, first text, rest []object.Value) (object.Value, error) {
	var space [128]byte
	joined := append(space[:0], first.s...)
	for _, v := range rest {
		var part text
		if !oscall.IsPath(t, v) {
			return object.Value{}, t.Raise(object.TypeError, "join() argument must be str, bytes, or os.PathLike object, not '%s'", v.Type().ShortName())
		}
		if err := part.FromPython(t, v); err != nil {
			return object.Value{}, err
		}
		switch {
		case part.isBytes() != first.isBytes():
			return object.Value{}, t.Raise(object.TypeError, "Can't mix strings and bytes in path components")
		case isAbs(part):
			joined = joined[:0]
		case len(joined) > 0 && joined[len(joined)-1] != '/':
			joined = append(joined, '/')
		}
		if err := t.Reserve(len(joined)+len(part.s), 1); err != nil {
			return object.Value{}, err
		}
		joined = append(joined, part.s...)
	}
	return first.like(t, string(joined)), nil
}

func (p text) nameStart() int { return strings.LastIndexByte(p.s, '/') + 1 }

// baseName returns what follows the last slash.
//
//py:def basename(p)
func baseName(t *object.Thread, p text) object.Value { return p.like(t, p.s[p.nameStart():]) }

// dirName returns what comes before the last slash.
//
//py:def dirname(p)
func dirName(t *object.Thread, p text) object.Value {
	folder := p.s[:p.nameStart()]
	if trimmed := strings.TrimRight(folder, "/"); trimmed != "" {
		folder = trimmed
	}
	return p.like(t, folder)
}

// split returns the directory and the last name of a path.
//
//py:def split(p)
func split(t *object.Thread, p text) object.Value { return t.NewPair(dirName(t, p), baseName(t, p)) }

// splitExt cuts a path before the last dot of its last name. Dots that start the name do not count.
//
//py:def splitext(p)
func splitExt(t *object.Thread, p text) object.Value {
	name, cut := strings.TrimLeft(p.s[p.nameStart():], "."), len(p.s)
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		cut -= len(name) - dot
	}
	return t.NewPair(p.like(t, p.s[:cut]), p.like(t, p.s[cut:]))
}

// splitDrive returns the drive, which is empty, and the path.
//
//py:def splitdrive(p)
func splitDrive(t *object.Thread, p text) object.Value { return t.NewPair(p.like(t, ""), p.given) }

// rootLength is 2 for a path that starts with exactly two slashes, which POSIX lets mean something else than one.
func (p text) rootLength() int {
	if slashes := len(p.s) - len(strings.TrimLeft(p.s, "/")); slashes <= 2 {
		return slashes
	}
	return 1
}

// splitRoot returns the drive, which is empty, the root and the rest of a path.
//
//py:def splitroot(p)
func splitRoot(t *object.Thread, p text) *object.Tuple {
	return t.NewTuple(p.like(t, ""), p.like(t, p.s[:p.rootLength()]), p.like(t, p.s[p.rootLength():]))
}

// normPath removes doubled slashes, "." and "name/.." from a path.
//
//py:def normpath(path)
func normPath(t *object.Thread, p text) object.Value {
	return p.like(t, p.s[:p.rootLength()/2]+path.Clean(p.s))
}

// tidy returns the parts joined as pathlib does it: without doubled or final slashes, or
// any ".". What is left of "." itself is empty.
//
//py:def _tidy(*parts)
func tidy(t *object.Thread, parts []object.Value) (object.Value, error) {
	if len(parts) == 0 {
		return t.NewStr("").Value(), nil
	}
	var p text
	err := p.FromPython(t, parts[0])
	if len(parts) > 1 && err == nil {
		var joined object.Value
		if joined, err = join(t, p, parts[1:]); err == nil {
			err = p.FromPython(t, joined)
		}
	}
	if err != nil {
		return object.Value{}, err
	}
	root := p.rootLength()
	var space [128]byte
	kept := append(space[:0], p.s[:root]...)
	for name := range strings.SplitSeq(p.s[root:], "/") {
		if name != "" && name != "." {
			if len(kept) > root {
				kept = append(kept, '/')
			}
			kept = append(kept, name...)
		}
	}
	if len(kept) == len(p.s) && p.given.IsExactStr() {
		return p.given, nil
	}
	return p.like(t, string(kept)), nil
}

// relative returns the way to one absolute, normal path from another.
//
//py:def relative(path, start, /)
func relative(t *object.Thread, goal, start text) object.Value {
	to, from := strings.TrimLeft(goal.s, "/"), strings.TrimLeft(start.s, "/")
	for from != "" {
		name, fromRest, _ := strings.Cut(from, "/")
		other, toRest, _ := strings.Cut(to, "/")
		if name != other {
			return goal.like(t, strings.TrimSuffix(strings.Repeat("../", 1+strings.Count(from, "/"))+to, "/"))
		}
		from, to = fromRest, toRest
	}
	if to == "" {
		to = "."
	}
	return goal.like(t, to)
}
