package cli

import (
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/cli/inspect"
	"github.com/pitu/pitu/internal/cli/sandbox"
)

const completionUsage = `usage: pitu completion bash | zsh | fish

Print a script that makes a shell complete pitu's subcommands and flags.

Examples, each a line for that shell's start-up file:
  eval "$(pitu completion bash)"
  eval "$(pitu completion zsh)"
  pitu completion fish | source
`

// completion is the subcommand "pitu completion".
func completion(args []string, _ io.Reader, stdout, stderr io.Writer) int {
	operands, err := inspect.Parse(flag.NewFlagSet("completion", flag.ContinueOnError), args, completionUsage, stdout)
	if err == nil {
		switch strings.Join(operands, " ") {
		case "bash":
			_, err = fmt.Fprintf(stdout, bashScript, caseArms(), subcommandNames())
		case "zsh":
			_, err = fmt.Fprintf(stdout, zshScript, caseArms(), subcommandNames())
		case "fish":
			_, err = io.WriteString(stdout, fishScript())
		default:
			err = inspect.UsageError("name one shell: bash, zsh or fish")
		}
	}
	return inspect.Status("completion", err, stderr)
}

const bashScript = `_pitu() {
	local word=${COMP_WORDS[COMP_CWORD]} flags IFS=$' \t\n'
	case ${COMP_WORDS[1]} in
%s	esac
	COMPREPLY=()
	if [[ $word == -* ]]; then
		COMPREPLY=($(compgen -W "$flags" -- "$word"))
	elif ((COMP_CWORD == 1)); then
		COMPREPLY=($(compgen -W "%s" -- "$word"))
		IFS=$'\n'
		COMPREPLY+=($(compgen -f -- "$word"))
	fi
}
complete -o default -o filenames -F _pitu pitu
`

const zshScript = `_pitu() {
	local flags
	case $words[2] in
%s	esac
	if [[ $PREFIX == -* ]]; then
		compadd -- ${=flags}
	else
		((CURRENT == 2)) && compadd -- %s
		_files
	fi
}
(($+functions[compdef])) || { autoload -U compinit && compinit }
compdef _pitu pitu
`

// caseArms sets the variable flags, in the syntax that bash and zsh share.
func caseArms() (arms string) {
	for _, c := range subcommands() {
		arms += fmt.Sprintf("\t%s) flags='%s' ;;\n", c.name, strings.Join(flagsIn(c.help()), " "))
	}
	return arms + fmt.Sprintf("\t*) flags='%s' ;;\n", strings.Join(flagsIn(usage), " "))
}

func subcommandNames() string {
	var names []string
	for _, c := range subcommands() {
		names = append(names, c.name)
	}
	return strings.Join(names, " ")
}

func fishScript() string {
	var script strings.Builder
	offer := func(condition string, flags []string) {
		for _, name := range flags {
			option := "-o " + name[1:]
			if long, ok := strings.CutPrefix(name, "--"); ok {
				option = "-l " + long
			}
			fmt.Fprintf(&script, "complete -c pitu -n '%s' %s\n", condition, option)
		}
	}
	offer("__fish_use_subcommand", flagsIn(usage))
	for _, c := range subcommands() {
		fmt.Fprintf(&script, "complete -c pitu -n __fish_use_subcommand -a %s -d '%s'\n", c.name, c.summary)
		offer("__fish_seen_subcommand_from "+c.name, flagsIn(c.help()))
	}
	return script.String()
}

// flagsIn lists the flags that a help text explains: those that start a column
// of an indented line, alone or with commas between them. --sandbox brings its own.
func flagsIn(help string) []string {
	flags := []string{"--help"}
	if strings.Contains(help, "  --sandbox ") {
		help += sandbox.Help
	}
	for line := range strings.Lines(help) {
		if !strings.HasPrefix(line, "  -") {
			continue
		}
		for column := range strings.SplitSeq(line, "  ") {
			for entry := range strings.SplitSeq(strings.TrimSpace(column), ", ") {
				name, _, _ := strings.Cut(entry, " ")
				if len(name) < 2 || name[0] != '-' {
					break
				}
				if !slices.Contains(flags, name) {
					flags = append(flags, name)
				}
			}
		}
	}
	return flags
}
