package launch

import (
	"github.com/pitu/pitu/internal/modules/sys"
	"github.com/pitu/pitu/internal/object"
)

// quitter ends the program when it is called.
//
//py:type QuitterType _sitebuiltins.Quitter
type quitter struct {
	object.Header
	name string
}

//py:def Quitter.__repr__()
func (q *quitter) repr() string { return "Use " + q.name + "() or Ctrl-D (i.e. EOF) to exit" }

//py:def Quitter.__call__(code=None)
func (q *quitter) call(t *object.Thread, code object.Value) error {
	return t.RaiseArgs(object.SystemExit, code)
}

// helper shows the documentation of an object when it is called.
//
//py:type HelperType _sitebuiltins._Helper
type helper struct{ object.Header }

//py:def _Helper.__repr__()
func (*helper) repr() string {
	return "Type help() for interactive help, or help(object) for help about object."
}

//py:def _Helper.__call__(*args, **kwargs)
func (*helper) call(t *object.Thread, args []object.Value, kw object.Kwargs) (object.Value, error) {
	help, err := t.ImportFrom("pydoc", "help")
	if object.Matches(err, object.ModuleNotFoundError) {
		help, err = t.ImportFrom("_pitu_help", "help")
	}
	if err != nil {
		return help, err
	}
	return t.CallKw(help, args, kw)
}

// notice is a text that shows itself, by its name or by a call.
//
//py:type NoticeType _sitebuiltins._Printer
type notice struct {
	object.Header
	text string
}

//py:def _Printer.__repr__()
func (n *notice) repr() string { return n.text }

//py:def _Printer.__call__()
func (n *notice) call(t *object.Thread) error {
	_, err := t.CallMethod(t.Sys().GetStr(t.Intern("stdout")).OrNone(), t.Intern("write"), t.NewStr(n.text+"\n").Value())
	return err
}

var (
	nameQuit, nameExit, nameHelp            = object.Name("quit"), object.Name("exit"), object.Name("help")
	nameCopyright, nameCredits, nameLicense = object.Name("copyright"), object.Name("credits"), object.Name("license")
)

// addSiteBuiltins adds the names that CPython's site module does.
func addSiteBuiltins(t *object.Thread, builtins *object.Module) {
	for _, name := range [...]*object.Str{nameQuit, nameExit} {
		q := object.New[quitter](t, QuitterType)
		q.name = name.String()
		builtins.Dict(t).SetStr(t, name, q.Value())
	}
	builtins.Dict(t).SetStr(t, nameHelp, t.NewInstance(HelperType))
	addNotice := func(name *object.Str, text string) {
		n := object.New[notice](t, NoticeType)
		n.text = text
		builtins.Dict(t).SetStr(t, name, n.Value())
	}
	addNotice(nameCopyright, sys.Copyright)
	addNotice(nameCredits, "pitu follows CPython, the work of the Python Software Foundation and its contributors.")
	addNotice(nameLicense, "See the terms that came with your copy of pitu.")
}
