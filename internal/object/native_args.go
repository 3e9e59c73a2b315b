package object

import (
	"cmp"
	"slices"

	"github.com/pitu/pitu/internal/suggest"
)

// Bind puts the arguments of a call into out, in the order of n's parameters,
// with self first if n takes one. One that was left out stays nil.
func (n *Native) Bind(t *Thread, args []Value, names *Tuple, out []Value) error {
	if given := len(args) - n.selfCount(); names == nil && given <= int(n.Positional) && n.Required>>given == 0 {
		for i, v := range args {
			out[i] = v
		}
		return nil
	}
	_, _, err := n.BindRest(t, args, names, out)
	return err
}

func (n *Native) selfCount() int {
	if n.Kind >= NativeMethod {
		return 1
	}
	return 0
}

// BindRest is Bind for a function that takes *args or **kwargs, and returns those.
func (n *Native) BindRest(t *Thread, args []Value, names *Tuple, out []Value) (rest []Value, extra Kwargs, err error) {
	rest, kw := SplitArgs(args, names)
	if n.Kind >= NativeMethod {
		out[0], out, rest = rest[0], out[1:], rest[1:]
	}
	given := len(rest)
	takesKeywords := int(n.PosOnly) < len(n.Params)
	if kw.Len() > 0 && !takesKeywords && !n.VarKeywords {
		return nil, extra, n.noKeywords(t)
	}
	if given > int(n.Positional) && !n.VarArgs {
		return nil, extra, n.wrongCount(t, given, kw.Len())
	}
	taken := min(given, int(n.Positional))
	for i, v := range rest[:taken] {
		out[i] = v
	}
	if !takesKeywords {
		extra = kw
	} else if kw.Len() > 0 {
		if extra, err = n.bindKeywords(t, kw, out); err != nil {
			return nil, extra, err
		}
	}
	for i := taken; n.Required>>i != 0; i++ {
		switch {
		case n.Required>>i&1 == 0 || !out[i].IsNil():
		case i < int(n.PosOnly):
			return nil, extra, n.wrongCount(t, given, 0)
		case i < int(n.Positional):
			return nil, extra, t.Raise(TypeError, "%s() missing required argument '%s' (pos %d)", n.callName(), n.Params[i], i+1)
		default:
			return nil, extra, t.Raise(TypeError, "%s() missing required keyword-only argument '%s'", n.callName(), n.Params[i])
		}
	}
	return rest[taken:], extra, nil
}

func (n *Native) bindKeywords(t *Thread, kw Kwargs, out []Value) (extra Kwargs, err error) {
	var extraNames []Value
	for k, v := range kw.Values {
		name := kw.Name(k)
		switch i := slices.Index(n.Params, name.s); {
		case i >= int(n.PosOnly) && out[i].IsNil():
			out[i] = v
		case i >= int(n.PosOnly):
			return extra, t.Raise(TypeError, "argument for %s() given by name ('%s') and position (%d)", n.callName(), name.s, i+1)
		case n.VarKeywords:
			extraNames, extra.Values = append(extraNames, name.Value()), append(extra.Values, v)
		default:
			return extra, t.UnexpectedKeyword(n.callName(), name.s, n.Params[n.PosOnly:])
		}
	}
	if extraNames != nil {
		extra.Names = t.TupleOf(extraNames)
	}
	return extra, nil
}

// UnexpectedKeyword returns the TypeError for a keyword that is not among known.
func (t *Thread) UnexpectedKeyword(function, keyword string, known []string) error {
	if near := suggest.Closest(keyword, known); near != "" {
		return t.Raise(TypeError, "%s() got an unexpected keyword argument '%s'. Did you mean '%s'?", function, keyword, near)
	}
	return t.Raise(TypeError, "%s() got an unexpected keyword argument '%s'", function, keyword)
}

// callName is how most messages name n: a constructor goes by its class.
func (n *Native) callName() string {
	if n.Owner != nil && (n.Kind == NativeNew || n.Name == "__init__") {
		return n.Owner.ShortName()
	}
	return n.Name
}

// fullName is how the messages about a function of one argument or none name it.
func (n *Native) fullName() string {
	switch {
	case n.callName() != n.Name:
		return n.callName()
	case n.Owner == nil && n.Module != "builtins" && n.Module != "":
		return n.Module + "." + n.Name
	}
	return n.QualName()
}

func (n *Native) isSlotWrapper() bool {
	return n.Shape == &wrapperDescriptorTypeData.root && n.Name != "__init__"
}

func (n *Native) noKeywords(t *Thread) error {
	if n.isSlotWrapper() {
		return t.Raise(TypeError, "wrapper %s() takes no keyword arguments", n.Name)
	}
	return t.Raise(TypeError, "%s() takes no keyword arguments", n.fullName())
}

// wrongCount words the error as CPython does for a function of n's form.
func (n *Native) wrongCount(t *Thread, given, keywords int) error {
	most, least := int(n.Positional), 0
	for least < most && n.Required>>least&1 != 0 {
		least++
	}
	takesKeywords := int(n.PosOnly) < len(n.Params)
	bound, want := "at most ", most
	if given < least {
		bound, want = "at least ", least
	}
	exact := least == most && !n.VarArgs
	if exact {
		bound = ""
	}
	name, plain := n.callName(), n.callName() == n.Name
	switch {
	case takesKeywords && given+keywords > len(n.Params) && !n.VarKeywords:
		return t.Raise(TypeError, "%s() takes at most %d argument%s (%d given)", name, len(n.Params), Plural(len(n.Params)), given+keywords)
	case takesKeywords && most == 0:
		return t.Raise(TypeError, "%s() takes no positional arguments", name)
	case takesKeywords:
		if given < least {
			if want = min(least, int(n.PosOnly)); want < most {
				bound = "at least "
			}
		}
		return t.Raise(TypeError, "%s() takes %s%d positional argument%s (%d given)", name, cmp.Or(bound, "exactly "), want, Plural(want), given)
	case n.isSlotWrapper():
		return t.Raise(TypeError, "expected %s%d argument%s, got %d", bound, want, Plural(want), given)
	case exact && plain && most == 0:
		return t.Raise(TypeError, "%s() takes no arguments (%d given)", n.fullName(), given)
	case exact && plain && most == 1:
		return t.Raise(TypeError, "%s() takes exactly one argument (%d given)", n.fullName(), given)
	}
	return t.Raise(TypeError, "%s expected %s%d argument%s, got %d", name, bound, want, Plural(want), given)
}

// Param names a parameter of a Native in an error message.
type Param struct {
	Function string
	Label    string // "argument 1", "argument 'name'" or "argument"
}

// WrongType returns the TypeError for an argument that is not what it must be.
func (p Param) WrongType(t *Thread, want string, got Value) error {
	name := got.TypeName()
	if got.IsNone() {
		name = "None"
	}
	return t.Raise(TypeError, "%s() %s must be %s, not %s", p.Function, p.Label, want, name)
}
