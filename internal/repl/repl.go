// Package repl is the interactive prompt. On a terminal it reads with package
// editor; elsewhere it reads plain lines, as "python -i" does from a pipe.
package repl

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/pitu/pitu/internal/builtins"
	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile"
	"github.com/pitu/pitu/internal/launch"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/repl/editor"
	"github.com/pitu/pitu/internal/syntax"
	"github.com/pitu/pitu/internal/traceback"
)

// Options says how the prompt should be.
type Options struct {
	Plain   bool   // no editing, even on a terminal
	Colour  bool   // of the prompt, the text and listings
	History string // the file that keeps it, or ""
}

// session is a prompt in one interpreter's main module.
type session struct {
	*launch.Python
	Options
	editor  *editor.Editor // nil if plain
	history history
	number  int            // of the next entry, for its file name
	future  bytecode.Flags // the features that earlier entries imported
}

// Run reads and runs statements until the input ends, or one raises SystemExit.
func Run(py *launch.Python, o Options) error {
	s := &session{Python: py, Options: o}
	for name, text := range map[string]string{"ps1": ">>> ", "ps2": "... "} {
		if s.sys(name).IsNil() {
			s.Sys().SetStr(s.Thread, s.Intern(name), s.NewStr(text).Value())
		}
	}
	if h := s.Interp.Host; !o.Plain && h.IsTerminal(0) && h.IsTerminal(1) {
		s.history = loadHistory(o.History)
		s.editor = &editor.Editor{
			Terminal: &terminal{t: s.Thread}, Language: language{s},
			Shortcuts: map[editor.Key]string{editor.F1: "help", editor.F2: "%history"},
		}
	}
	for {
		text, err := s.read()
		if err == io.EOF {
			return nil
		}
		if err == nil {
			s.history.add(text)
			err = s.obey(text)
		}
		if e, ok := err.(*object.Exception); ok && !object.Matches(e, object.SystemExit) {
			s.Report(e)
		} else if err != nil {
			return err
		}
	}
}

func (s *session) sys(name string) object.Value { return s.Sys().GetStr(s.Intern(name)) }

// prompt returns sys.ps1 or sys.ps2, either of which may be any object.
func (s *session) prompt(name string) string {
	text, err := s.Str(s.sys(name).OrNone())
	if err != nil {
		return ""
	}
	if s.editor != nil && s.Colour {
		return "\x1b[1;35m" + text.String() + "\x1b[m"
	}
	return text.String()
}

func (s *session) flush() {
	for _, name := range [...]string{"stdout", "stderr"} {
		_, _ = s.CallMethod(s.sys(name).OrNone(), s.Intern("flush")) // a broken stream must not end the session
	}
}

func (s *session) read() (string, error) {
	if s.flush(); s.editor == nil {
		return s.readPlain()
	}
	prompt, continuation := s.prompt("ps1"), s.prompt("ps2")
	terminal := s.editor.Terminal.(*terminal)
	if err := terminal.makeRaw(); err != nil {
		return "", err
	}
	defer terminal.restore()
	s.editor.History = s.history.entries
	text, err := s.editor.Read(prompt, continuation)
	if err == editor.ErrInterrupt {
		err = s.RaiseArgs(object.KeyboardInterrupt)
	}
	return text, err
}

// readPlain reads through sys.stdin, whose buffer input() shares.
func (s *session) readPlain() (text string, err error) {
	for prompt := "ps1"; ; prompt = "ps2" {
		_ = s.WriteStderr(s.prompt(prompt)) // the statements can still run
		s.flush()
		line, err := s.CallMethod(s.sys("stdin").OrNone(), s.Intern("readline"))
		if object.Matches(err, object.ExceptionType) {
			return "", errors.New("cannot read standard input: " + err.Error()) // another try would fail too
		}
		if err != nil {
			_ = s.WriteStderr("\n")
			return "", err
		}
		more, ok := object.AsStr(line)
		if !ok || more.Len() == 0 {
			if _ = s.WriteStderr("\n"); text == "" {
				return "", io.EOF
			}
			return text, nil
		}
		if text += strings.TrimRight(more.String(), "\r\n"); !needsMore(text) {
			return text, nil
		}
		text += "\n"
	}
}

// isEntry reports whether a file name is one that compile gives.
func isEntry(file string) bool {
	return strings.HasPrefix(file, "<python-input-") || strings.HasPrefix(file, "<stdin>-")
}

// compile turns an entry into code. If its last statement is an expression, the
// last code object shows the value.
func (s *session) compile(text string) ([]*bytecode.Code, error) {
	name := fmt.Sprintf("<python-input-%d>", s.number)
	if s.editor == nil {
		name = fmt.Sprint("<stdin>-", s.number) // a traceback shows it without the number
	}
	s.number++
	traceback.RegisterSource(s.Thread, name, text)
	if register, err := s.ImportFrom("linecache", "_register_code"); err == nil {
		_, _ = s.Call(register, s.NewStr(name).Value(), s.NewStr(text).Value(), s.NewStr("<stdin>").Value()) // only inspect would miss it
	}
	opts := builtins.CompileOptions(s.Thread, name)
	opts.IsText, opts.Future = true, s.future
	if s.editor == nil && !isBlank(text) {
		opts.Mode, text = syntax.Single, text+"\n" // so a block needs its empty line, as in CPython
	}
	tree, err := compile.Parse([]byte(text), name, opts)
	if err != nil || len(tree.Body) == 0 {
		return nil, err
	}
	// The statements of the last line count as one, as they would on their own.
	split := len(tree.Body) - 1
	for split > 0 && tree.Body[split-1].Position().EndLine == tree.Body[split].Position().Line {
		split--
	}
	var codes []*bytecode.Code
	for _, part := range []*syntax.Module{{Mode: syntax.Exec, Body: tree.Body[:split]}, {Mode: syntax.Single, Body: tree.Body[split:]}} {
		if len(part.Body) == 0 {
			continue
		}
		code, err := compile.AST(part, name, opts)
		if err != nil {
			return nil, err
		}
		opts.Future |= code.Flags & builtins.FutureFlags
		codes = append(codes, code)
	}
	s.future = opts.Future
	return codes, nil
}

// raiseSyntax reports a fault in an entry. One that is found after parsing has no text yet.
func (s *session) raiseSyntax(fault *syntax.Error, entry string) error {
	if lines := strings.Split(entry, "\n"); fault.Text == "" && 0 < fault.Line && fault.Line <= len(lines) {
		fault.Text = lines[fault.Line-1]
	}
	if s.editor == nil {
		fault.Filename = "<stdin>"
	}
	return s.RaiseSyntax(fault)
}

// isBlank reports whether an entry holds no more than a comment.
func isBlank(text string) bool {
	text = strings.TrimSpace(text)
	return text == "" || text[0] == '#'
}

func (s *session) run(codes []*bytecode.Code) error {
	for _, code := range codes {
		if err := s.RunCode(code); err != nil {
			return err
		}
	}
	return nil
}
