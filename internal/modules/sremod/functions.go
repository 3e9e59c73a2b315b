package sremod

import (
	"math"
	"strings"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/sre"
)

// The functions of module re, which compile their pattern through a cache.
//
//py:module FunctionsModule _re

type cacheKey struct {
	class  *object.Type
	source string
	flags  int
}

type cache struct {
	patterns, older map[cacheKey]*Pattern // the older are dropped when the newer fill up
}

const cacheSize = 512

// purge empties the cache of compiled patterns.
//
//py:def _re.purge()
func purge(t *object.Thread) { *object.State[cache](t) = cache{} }

// patternOf compiles a regular expression into a Pattern.
//
//py:def _re.compile(pattern, flags=0)
func patternOf(t *object.Thread, source object.Value, flags int) (p *Pattern, err error) {
	key := cacheKey{class: source.Type(), flags: flags}
	if s, ok := object.AsStr(source); ok {
		key.source = s.String()
	} else if b, ok := object.AsBytes(source); ok {
		key.source = b.String()
	} else if key.class != PatternType {
		if _, err := t.Hash(source); err != nil {
			return nil, err
		}
		return nil, t.Raise(object.TypeError, "first argument must be string or compiled pattern")
	} else if flags != 0 {
		return nil, t.Raise(object.ValueError, "cannot process flags argument with a compiled pattern")
	} else {
		return object.Cast[Pattern](source), nil
	}
	c := object.State[cache](t)
	if p = c.patterns[key]; p != nil {
		return p, nil
	}
	if p = c.older[key]; p == nil {
		if p, err = translate(t, source, key); err != nil || flags&sre.Debug != 0 {
			return p, err
		}
	}
	if c.patterns == nil || len(c.patterns) >= cacheSize {
		c.patterns, c.older = map[cacheKey]*Pattern{}, c.patterns
	}
	c.patterns[key] = p
	return p, nil
}

func translate(t *object.Thread, source object.Value, key cacheKey) (*Pattern, error) {
	if key.flags&sre.Debug != 0 {
		// The listing is of the Lib's own parse tree.
		list, err := t.ImportFrom("re._compiler", "compile")
		if err == nil {
			_, err = t.Call(list, source, object.Int(key.flags))
		}
		if err != nil {
			return nil, err
		}
	}
	tr, err := sre.Translate(t, key.source, source.IsInstance(object.StrType), key.flags)
	for i := 0; tr != nil && i < len(tr.Warnings); i++ {
		if err := t.Warn(object.FutureWarning, 1, "%s", tr.Warnings[i]); err != nil {
			return nil, err
		}
	}
	if err != nil {
		return nil, raise(t, err, source)
	}
	p := object.New[Pattern](t, PatternType)
	p.source, p.flags, p.code, p.groups = source, tr.Flags, tr.Code, len(tr.Names)-1
	p.groupIndex, p.indexGroup = t.NewDict(), t.NewTupleSized(len(tr.Names))
	for i, name := range tr.Names {
		if p.indexGroup.Items[i] = object.None; name != "" {
			s := t.Intern(name)
			p.indexGroup.Items[i] = s.Value()
			p.groupIndex.SetStr(t, s, object.Int(i))
		}
	}
	if err := t.Reserve(len(p.code), bytesPerWord); err != nil {
		return nil, err
	}
	return p.link(t)
}

// raise turns an error of package sre about a pattern or a replacement into an exception.
func raise(t *object.Thread, err error, source object.Value) error {
	fault, ok := err.(*sre.Error)
	switch {
	case err == sre.ErrTooDeep:
		return t.Raise(object.RecursionError, "%v", err)
	case !ok:
		return err
	case fault.Class != sre.PatternError:
		classes := [...]*object.Type{sre.ValueError: object.ValueError, sre.OverflowError: object.OverflowError, sre.IndexError: object.IndexError}
		return t.Raise(classes[fault.Class], "%v", err)
	}
	class, err := t.ImportFrom("re", "PatternError")
	if err != nil {
		return err
	}
	args := []object.Value{t.NewStr(fault.Msg).Value()}
	if fault.Pos >= 0 {
		args = append(args, source, object.Int(fault.Pos))
	}
	e, err := t.Instantiate(class, args...)
	if err != nil {
		return err
	}
	return t.Throw(e)
}

func first(t *object.Thread, mode sre.Mode, source, v object.Value, flags int) (*Match, error) {
	p, err := patternOf(t, source, flags)
	if err != nil {
		return nil, err
	}
	return p.first(t, mode, v, 0, math.MaxInt)
}

// match returns the Match at the start of the string, or None.
//
//py:def _re.match(pattern, string, flags=0)
func match(t *object.Thread, source, v object.Value, flags int) (*Match, error) {
	return first(t, sre.Match, source, v, flags)
}

// fullMatch returns the Match that covers the whole string, or None.
//
//py:def _re.fullmatch(pattern, string, flags=0)
func fullMatch(t *object.Thread, source, v object.Value, flags int) (*Match, error) {
	return first(t, sre.FullMatch, source, v, flags)
}

// search returns the leftmost Match in the string, or None.
//
//py:def _re.search(pattern, string, flags=0)
func search(t *object.Thread, source, v object.Value, flags int) (*Match, error) {
	return first(t, sre.Search, source, v, flags)
}

// findAll lists the text of each match, or of its groups if the pattern has any.
//
//py:def _re.findall(pattern, string, flags=0)
func findAll(t *object.Thread, source, v object.Value, flags int) (*object.List, error) {
	p, err := patternOf(t, source, flags)
	if err != nil {
		return nil, err
	}
	return p.findAll(t, v, 0, math.MaxInt)
}

// findIter returns an iterator over the matches, from left to right.
//
//py:def _re.finditer(pattern, string, flags=0)
func findIter(t *object.Thread, source, v object.Value, flags int) (*matchIterator, error) {
	p, err := patternOf(t, source, flags)
	if err != nil {
		return nil, err
	}
	return p.findIter(t, v, 0, math.MaxInt)
}

// limited compiles the pattern of a function that takes a limit and flags, which
// may still come by position, in extra, after so many other arguments.
func limited(t *object.Thread, function, limitName string, others int, source object.Value, extra []object.Value, options [2]object.Value) (p *Pattern, limit int, err error) {
	for i, v := range extra {
		if i == len(options) {
			return nil, 0, t.Raise(object.TypeError, "%s() takes from %d to %d positional arguments but %d were given", function, others, others+i, others+len(extra))
		} else if !options[i].IsNil() {
			return nil, 0, t.Raise(object.TypeError, "%s() got multiple values for argument '%s'", function, [...]string{limitName, "flags"}[i])
		}
		options[i] = v
	}
	if len(extra) > 0 {
		err = t.Warn(object.DeprecationWarning, 1, "'%s' is passed as positional argument", limitName)
	}
	var numbers [2]int
	for i, v := range options {
		if err == nil && !v.IsNil() {
			numbers[i], err = t.ToInt(v)
		}
	}
	if err == nil {
		p, err = patternOf(t, source, numbers[1])
	}
	return p, numbers[0], err
}

// sub replaces matches with a template, or with what a function makes of each.
//
//py:def _re.sub(pattern, repl, string, *args, count=?, flags=?)
func sub(t *object.Thread, source, replacement, v object.Value, extra []object.Value, count, flags object.Value) (object.Value, error) {
	p, limit, err := limited(t, "sub", "count", 3, source, extra, [...]object.Value{count, flags})
	if err != nil {
		return object.Value{}, err
	}
	return p.sub(t, replacement, v, limit)
}

// subN is sub, paired with the number of replacements made.
//
//py:def _re.subn(pattern, repl, string, *args, count=?, flags=?)
func subN(t *object.Thread, source, replacement, v object.Value, extra []object.Value, count, flags object.Value) (*object.Tuple, error) {
	p, limit, err := limited(t, "subn", "count", 3, source, extra, [...]object.Value{count, flags})
	if err != nil {
		return nil, err
	}
	return p.subN(t, replacement, v, limit)
}

// split lists the pieces between matches, with each match's groups between them.
//
//py:def _re.split(pattern, string, *args, maxsplit=?, flags=?)
func split(t *object.Thread, source, v object.Value, extra []object.Value, count, flags object.Value) (*object.List, error) {
	p, limit, err := limited(t, "split", "maxsplit", 2, source, extra, [...]object.Value{count, flags})
	if err != nil {
		return nil, err
	}
	return p.split(t, v, limit)
}

// escape puts a backslash before each character that could be special in a pattern.
//
//py:def _re.escape(pattern)
func escape(t *object.Thread, v object.Value) (object.Value, error) {
	if !v.IsInstance(object.StrType) && !t.IsBytesLike(v) {
		return object.Value{}, t.Raise(object.TypeError, "decoding to str: need a bytes-like object, %s found", v.TypeName())
	}
	s, err := newSubject(t, v)
	b, done := builder{isText: s.str != nil, err: err}, 0
	for i := range len(s.data) {
		if c := s.data[i]; c-'a' >= 26 && strings.IndexByte("()[]{}?*+-|^$\\.&~# \t\n\r\v\f", c) >= 0 {
			b.add(t, s.data[done:i])
			b.add(t, `\`)
			done = i
		}
	}
	b.add(t, s.data[done:])
	return b.result(t)
}
