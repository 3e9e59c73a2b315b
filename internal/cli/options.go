package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pitu/pitu/internal/cli/inspect"
	"github.com/pitu/pitu/internal/cli/sandbox"
	"github.com/pitu/pitu/internal/launch"
)

const usage = `usage: pitu [flags] [script.py | script.pyc | -c CODE | -m MODULE | -] [args...]
       pitu SUBCOMMAND [args...]
Run a Python 3.13 program, or a prompt. Example: pitu -c 'print(2 ** 100)'

  -i       open a prompt afterwards       -B       write no .pyc files
  -u       write output at once           -W ARG   add a warning filter
  -O, -OO  drop asserts; docstrings too   -X OPT   set an option
  -E       ignore PYTHON* variables       -P       keep its folder off sys.path
  -I       isolate: -E, -P and -s         -S, -s   add no site-packages
  -V, --version   show the version; -VV names the library too
  --profile FILE  sample the run for "go tool pprof"
  --sandbox       run it closed in, with limits: see pitu --sandbox --help

Subcommands, each with its own --help:
`

// options is what the command line and the environment ask for.
type options struct {
	launch.Config
	sandbox             sandbox.Flags
	help, skipFirstLine bool
	version             int
	profile             string

	// The program is the argument of -c, of -m, or else a path, which may be "-" or "".
	kind    byte
	program string
}

// parseOptions reads python's flags, which Go's flag package cannot: they may be
// run together, and they end at -c or -m.
func parseOptions(args []string) (o options, err error) {
	for o.kind == 0 && len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' {
		flags := args[0][1:]
		if args = args[1:]; flags == "-" {
			break
		}
		switch name, value, joined := strings.Cut(flags, "="); name {
		case "-profile":
			if !joined && len(args) > 0 {
				value, args = args[0], args[1:]
			}
			if o.profile, flags = value, ""; value == "" {
				return o, errors.New("argument expected for the --profile option")
			}
		case "-help":
			flags = "h"
		case "-version":
			flags = "V"
		default:
			var taken bool
			if args, taken, err = o.takeSandboxFlag(flags, args); err != nil {
				return o, err
			} else if taken {
				continue
			}
			if flags[0] == '-' {
				return o, inspect.UnknownFlag("-"+flags, flagsIn(usage+sandbox.Help))
			}
		}
		for flags != "" {
			flag, value := flags[0], ""
			if flags = flags[1:]; strings.IndexByte("cmWX", flag) >= 0 {
				if value, flags = flags, ""; value == "" {
					if len(args) == 0 {
						return o, fmt.Errorf("argument expected for the -%c option", flag)
					}
					value, args = args[0], args[1:]
				}
			}
			if err := o.set(flag, value); err != nil {
				return o, err
			}
		}
	}
	switch {
	case o.kind != 0:
		o.Argv = append([]string{"-" + string(o.kind)}, args...)
	case len(args) > 0:
		o.program, o.Argv = args[0], args
	default:
		o.Argv = []string{""}
	}
	return o, nil
}

func (o *options) takeSandboxFlag(flag string, args []string) (rest []string, taken bool, err error) {
	if name, long := strings.CutPrefix(flag, "-"); long {
		return o.sandbox.Take(name, args)
	}
	return args, false, nil
}

func (o *options) set(flag byte, value string) error {
	switch flag {
	case 'c', 'm':
		o.kind, o.program = flag, value
	case 'W':
		o.WarnOptions = append(o.WarnOptions, value)
	case 'X':
		o.XOptions = append(o.XOptions, value)
	case 'u':
		o.Unbuffered = true
	case 'O':
		o.Optimize++
	case 'B':
		o.DontWriteBytecode = true
	case 'E':
		o.IgnoreEnvironment = true
	case 'I':
		o.Isolated, o.IgnoreEnvironment, o.SafePath, o.NoUserSite = true, true, true, true
	case 'P':
		o.SafePath = true
	case 'S':
		o.NoSite = true
	case 's':
		o.NoUserSite = true
	case 'b':
		o.BytesWarning++
	case 'v':
		o.Verbose++
	case 'i':
		o.Inspect = true
	case 'q':
		o.Quiet = true
	case 'x':
		o.skipFirstLine = true
	case 'V':
		o.version++
	case 'h', '?':
		o.help = true
	case 'd', 'R', 't': // these mean nothing to a release of CPython either
	default:
		return fmt.Errorf("unknown option -%c", flag)
	}
	return nil
}
