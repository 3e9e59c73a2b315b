package cli

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/cli/inspect"
	"github.com/pitu/pitu/internal/suggest"
)

// A subcommand's help is also what shells complete its flags from.
type subcommand struct {
	name, summary string
	run           inspect.Command
}

func subcommands() []subcommand {
	return []subcommand{
		{"explore", "step through a run", explore},
		{"trace", "print each step of a run", trace},
		{"cfg", "draw the control flow", inspect.CFG},
		{"dis", "list bytecode", inspect.Dis},
		{"scopes", "explain each name", inspect.Scopes},
		{"tokens", "list tokens", inspect.Tokens},
		{"ast", "print the syntax tree", inspect.AST},
		{"compile", "write .pyc files", inspect.Compile},
		{"build", "make an executable", build},
		{"completion", "set up a shell", completion},
	}
}

// findSubcommand returns the subcommand that args start with, or nil. A script
// that is named like one still runs.
func findSubcommand(args []string) inspect.Command {
	all := subcommands()
	i := slices.IndexFunc(all, func(c subcommand) bool { return len(args) > 0 && c.name == args[0] })
	if i < 0 {
		return nil
	}
	if info, err := os.Stat(args[0]); err == nil && !info.IsDir() {
		return nil
	}
	return all[i].run
}

// help returns the text of "pitu --help".
func help() string {
	var text strings.Builder
	text.WriteString(usage)
	for pair := range slices.Chunk(subcommands(), 2) {
		line := ""
		for _, c := range pair {
			line += fmt.Sprintf("  %-11s%-27s", c.name, c.summary)
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}

func (c subcommand) help() string {
	var text strings.Builder
	c.run([]string{"--help"}, nil, &text, io.Discard)
	return text.String()
}

// subcommandHint ends the complaint about a script that is not there.
func subcommandHint(word string) string {
	if name := suggest.Typed(word, strings.Fields(subcommandNames()+" --help --version")); name != "" && !strings.ContainsAny(word, `./\`) {
		return fmt.Sprintf("; did you mean \"pitu %s\"?", name)
	}
	return ""
}
