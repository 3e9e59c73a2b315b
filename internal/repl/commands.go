package repl

import (
	"fmt"
	"strings"
	"time"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/dis"
	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/stepper"
	"github.com/pitu/pitu/internal/suggest"
	"github.com/pitu/pitu/internal/syntax"
	"github.com/pitu/pitu/internal/ucd"
)

const commandList = "%dis %trace %time %history"

// splitCommand parts an entry into its % command, if it has one, and its Python.
func splitCommand(text string) (command, source string) {
	if !strings.HasPrefix(text, "%") {
		return "", text
	}
	end := strings.IndexAny(text+" ", " \n")
	return text[:end], strings.TrimLeft(text[end:], " \n")
}

// obey runs an entry.
func (s *session) obey(text string) error {
	command, source := splitCommand(text)
	if word := strings.TrimSpace(text); s.editor != nil && s.Main.Dict(s.Thread).GetStr(s.NewStr(word)).IsNil() {
		switch word {
		case "exit", "quit":
			return s.RaiseArgs(object.SystemExit)
		case "clear":
			return s.print("\x1b[H\x1b[2J")
		case "help":
			source = "help()"
		}
	}
	act := s.run
	switch command {
	case "":
	case "%dis":
		if code := s.codeNamed(strings.TrimSpace(source)); code != nil {
			return s.list([]*bytecode.Code{code})
		}
		act = s.list
	case "%trace":
		act = s.trace
	case "%time":
		act = s.time
	case "%history":
		return s.print(strings.Join(s.history.entries, "\n") + "\n")
	default:
		if meant := suggest.Typed(command, strings.Fields(commandList)); meant != "" {
			return s.WriteStderr(fmt.Sprintf("There is no %s. Did you mean %s?\n", command, meant))
		}
		return s.WriteStderr("The commands are: " + commandList + "\n")
	}
	if command != "" && source == "" {
		return s.WriteStderr(fmt.Sprintf("Give a statement, as in: %s sum(range(10))\n", command))
	}
	codes, err := s.compile(source)
	if fault, ok := err.(*syntax.Error); ok {
		return s.raiseSyntax(fault, source)
	} else if err != nil {
		return err
	}
	return act(codes)
}

func (s *session) print(text string) error {
	_, err := s.CallMethod(s.sys("stdout").OrNone(), s.Intern("write"), s.NewStr(text).Value())
	return err
}

// codeNamed returns the code of the function that a dotted name stands for, or nil.
func (s *session) codeNamed(name string) *bytecode.Code {
	if !ucd.IsIdentifier(strings.ReplaceAll(name, ".", "")) {
		return nil
	}
	if code, ok := object.As[object.Code](s.lookUp(name+".__code__").OrNone(), object.CodeType); ok {
		return code.Data
	}
	return nil
}

func (s *session) list(codes []*bytecode.Code) error {
	var text strings.Builder
	for _, code := range codes {
		if err := dis.Print(&text, dis.Units(code), dis.Options{Colour: s.Colour}); err != nil {
			return err
		}
	}
	return s.print(text.String())
}

// trace follows the statements, and the functions that were entered at the prompt.
func (s *session) trace(codes []*bytecode.Code) error {
	out := host.Stream{Host: s.Interp.Host, FD: 1}
	for _, code := range codes {
		err := stepper.TableWithin(s.Python, out, code, isEntry, s.Colour)
		if _, raised := err.(*object.Exception); raised {
			return err
		} else if err != nil {
			return s.WriteStderr(fmt.Sprintf("%%trace: %v\n", err))
		}
	}
	return nil
}

func (s *session) time(codes []*bytecode.Code) error {
	clock := s.Interp.Host
	cpu, wall := clock.Elapsed(host.ProcessCPU), clock.Elapsed(host.Monotonic)
	if err := s.run(codes); err != nil {
		return err
	}
	cpu, wall = clock.Elapsed(host.ProcessCPU)-cpu, clock.Elapsed(host.Monotonic)-wall
	return s.print(fmt.Sprintf("CPU %v, wall clock %v\n", cpu.Round(time.Microsecond), wall.Round(time.Microsecond)))
}
