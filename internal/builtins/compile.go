package builtins

import (
	"cmp"
	"strings"

	"github.com/pitu/pitu/internal/astobj"
	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/syntax"
)

// The flags of compile().
const (
	FutureFlags         = 0x1FE0000
	flagNested          = 0x10
	flagDontImplyDedent = 0x200
	flagAllowIncomplete = 0x4000
	parserFlags         = flagDontImplyDedent | astobj.FlagOnlyAST | astobj.FlagTypeComments | astobj.FlagTopLevelAwait | flagAllowIncomplete | astobj.FlagOptimized
)

// inheritedFlags returns the __future__ features of the running code.
func inheritedFlags(t *object.Thread) int {
	if caller := t.Interp.Engine.Caller(t, 0); caller != nil {
		return int(caller.Code.Data.Flags) & FutureFlags
	}
	return 0
}

func options(t *object.Thread, filename string, mode syntax.Mode, flags int) compile.Options {
	return compile.Options{
		Mode: mode, Optimize: t.Interp.Optimize, Future: bytecode.Flags(flags & FutureFlags),
		TopLevelAwait: flags&astobj.FlagTopLevelAwait != 0,
		Reading: syntax.Reading{
			DontImplyDedent: flags&flagDontImplyDedent != 0, TypeComments: flags&astobj.FlagTypeComments != 0,
			AllowIncomplete: flags&flagAllowIncomplete != 0, MaxDigits: cmp.Or(t.Interp.IntMaxDigits, -1), Decoder: t.DecodeSource,
		},
		Warn: func(warning *syntax.Error) error { return warnSyntax(t, filename, warning) },
	}
}

// CompileOptions returns how the interpreter compiles a module: its -O level, limits and warnings.
func CompileOptions(t *object.Thread, filename string) compile.Options {
	return options(t, filename, syntax.Exec, 0)
}

// warnSyntax issues a compiler's warning. If the filters make it an error, that is a SyntaxError.
func warnSyntax(t *object.Thread, filename string, warning *syntax.Error) error {
	category := object.SyntaxWarning
	if warning.Class == object.DeprecationWarning.Name {
		category = object.DeprecationWarning
	}
	warn, err := t.ImportFrom("_warnings", "warn_explicit")
	if err == nil {
		_, err = t.Call(warn, t.NewStr(warning.Msg).Value(), category.Value(), t.NewStr(filename).Value(), object.Int(warning.Line))
	}
	if object.Matches(err, category) {
		fault := *warning
		fault.Class = "SyntaxError"
		return &fault
	}
	return err
}

// sourceText returns the bytes of a str or a bytes-like object, and otherwise complains.
func sourceText(t *object.Thread, source object.Value, complaint string) (string, error) {
	if s, ok := object.AsStr(source); ok {
		if s.IsASCII() {
			return s.String(), nil
		}
		encoded, err := t.Encode(s, "utf-8", "strict")
		if err != nil {
			return "", err
		}
		return encoded.String(), nil
	}
	if !t.IsBytesLike(source) {
		return "", t.Raise(object.TypeError, "%s", complaint)
	}
	data, err := t.BytesLike(source)
	return string(data), err
}

// compileText ignores a coding line if the text has been decoded already.
func compileText(t *object.Thread, text string, decoded bool, filename string, opts compile.Options) (*object.Code, error) {
	if err := affordCompiling(t, text); err != nil {
		return nil, err
	}
	opts.IsText = decoded
	data, err := compile.Source([]byte(text), filename, opts)
	if fault, ok := err.(*syntax.Error); ok {
		err = t.RaiseSyntax(fault)
	}
	if err != nil {
		return nil, err
	}
	t.Charge(data.Weight())
	return t.NewCode(data), nil
}

// affordCompiling asks for the time and the memory that the compiler will need, as
// it cannot be interrupted. Both go by the number of tokens.
func affordCompiling(t *object.Thread, text string) error {
	const short, bytesPerToken, stepsPerToken = 16 << 10, 200, 16
	if len(text) < short {
		return t.Step(len(text) >> 4)
	}
	tokens, inWord := 0, false
	for i := range len(text) {
		c := text[i]
		isWord := c|0x20-'a' <= 'z'-'a' || c-'0' <= 9 || c == '_' || c >= 0x80
		if c != ' ' && !(isWord && inWord) {
			tokens++
		}
		inWord = isWord
	}
	if err := t.Afford(tokens*stepsPerToken + len(text)>>2); err != nil {
		return err
	}
	return t.Reserve(tokens+len(text)/64, bytesPerToken)
}

// CompileForHost compiles what a Go program runs. The code returns the value of its
// last expression, and carries its source, since no file need have that.
func CompileForHost(t *object.Thread, source, filename string, mode syntax.Mode, isFile bool) (*object.Code, error) {
	if source = strings.TrimPrefix(source, "\ufeff"); mode == syntax.Eval {
		source = strings.TrimLeft(source, " \t")
	}
	opts := options(t, filename, mode, 0)
	opts.ReturnLast, opts.IsFile = true, isFile
	code, err := compileText(t, source, !isFile, filename, opts)
	if err != nil {
		return nil, err
	}
	if isFile {
		source, _ = syntax.Decode([]byte(source), filename) // what cannot be decoded is not shown
	}
	attachSource(code.Data, strings.ToValidUTF8(source, "\uFFFD"))
	return code, nil
}

func attachSource(code *bytecode.Code, source string) {
	code.Source = source
	for _, k := range code.Consts {
		if inner, ok := k.(*bytecode.Code); ok {
			attachSource(inner, source)
		}
	}
}

// filenameText reads compile()'s second argument.
func filenameText(t *object.Thread, v object.Value) (string, error) {
	if kind := v.Shape().Kind; kind != object.KindStr && kind != object.KindBytes {
		fspath, err := t.ImportFrom("posix", "fspath")
		if err == nil {
			v, err = t.Call(fspath, v)
		}
		if err != nil {
			return "", err
		}
	}
	name, ok := object.AsStr(v)
	if !ok {
		data, err := t.BytesLike(v)
		if err != nil {
			return "", err
		}
		name = t.DecodeFS(string(data))
	}
	if strings.IndexByte(name.String(), 0) >= 0 {
		return "", t.Raise(object.ValueError, "embedded null character")
	}
	return name.String(), nil
}

// compileSource turns source into a code object. mode is 'exec' for a module,
// 'eval' for an expression, or 'single' for one interactive statement.
//
//py:def compile(source, filename, mode, flags=0, dont_inherit=False, optimize=-1, *, _feature_version=-1)
func compileSource(t *object.Thread, source, path object.Value, modeName string, flags int, dontInherit bool, optimize, minor int) (object.Value, error) {
	filename, err := filenameText(t, path)
	mode, known := syntax.ModeNamed(modeName)
	wantsTree := flags&astobj.FlagOnlyAST != 0
	switch {
	case err != nil:
		return object.Value{}, err
	case flags&^(FutureFlags|flagNested|parserFlags) != 0:
		return object.Value{}, t.Raise(object.ValueError, "compile(): unrecognised flags")
	case optimize < -1 || optimize > 2:
		return object.Value{}, t.Raise(object.ValueError, "compile(): invalid optimize value")
	case !known && wantsTree:
		return object.Value{}, t.Raise(object.ValueError, "compile() mode must be 'exec', 'eval', 'single' or 'func_type'")
	case mode == syntax.FuncType && !wantsTree:
		return object.Value{}, t.Raise(object.ValueError, "compile() mode 'func_type' requires flag PyCF_ONLY_AST")
	case !known:
		return object.Value{}, t.Raise(object.ValueError, "compile() mode must be 'exec', 'eval' or 'single'")
	case !dontInherit:
		flags |= inheritedFlags(t)
	}
	opts := options(t, filename, mode, flags)
	if optimize >= 0 {
		opts.Optimize = optimize
	}
	if wantsTree || source.IsInstance(astobj.NodeType) {
		if minor >= 0 {
			opts.Feature = max(minor, 1)
		}
		result, err := compileTree(t, source, filename, flags, opts)
		if fault, ok := err.(*syntax.Error); ok {
			err = t.RaiseSyntax(fault)
		}
		return result, err
	}
	text, err := sourceText(t, source, notSource)
	if err != nil {
		return object.Value{}, err
	}
	code, err := compileText(t, text, source.Shape().Kind == object.KindStr, filename, opts)
	return object.OrNone(code), err
}

// CompileFile compiles the contents of a source file as a module.
func CompileFile(t *object.Thread, source []byte, filename string) (*object.Code, error) {
	opts := CompileOptions(t, filename)
	opts.IsFile = true
	return compileText(t, string(source), false, filename, opts)
}

const notSource = "compile() arg 1 must be a string, bytes or AST object"

// compileTree is compile() where the source, the result or both are syntax trees.
func compileTree(t *object.Thread, source object.Value, filename string, flags int, opts compile.Options) (object.Value, error) {
	wantsTree, folds := flags&astobj.FlagOnlyAST != 0, flags&astobj.FlagOptimized != 0
	if wantsTree && !folds && source.IsInstance(astobj.NodeType) {
		return source, nil
	}
	mod, err := treeOf(t, source, filename, opts)
	if err != nil {
		return object.Value{}, err
	}
	if !wantsTree {
		data, err := compile.AST(mod, filename, opts)
		if err != nil {
			return object.Value{}, err
		}
		return t.NewCode(data).Value(), nil
	}
	if folds {
		if err := compile.Fold(mod, filename, opts); err != nil {
			return object.Value{}, err
		}
	}
	return astobj.ToPython(t, mod)
}

func treeOf(t *object.Thread, source object.Value, filename string, opts compile.Options) (*syntax.Module, error) {
	if source.IsInstance(astobj.NodeType) {
		return astobj.FromPython(t, source, opts.Mode)
	}
	text, err := sourceText(t, source, notSource)
	if err == nil {
		err = affordCompiling(t, text)
	}
	if err != nil {
		return nil, err
	}
	opts.IsText = source.Shape().Kind == object.KindStr
	return compile.Parse([]byte(text), filename, opts)
}
