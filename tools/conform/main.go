// Conform runs modules of CPython 3.13.0's Lib/test on pitu, where they lie, and
// prints how many of the counted tests pass and why the others fail.
//
//	go run ./tools/conform [flags] [GROUP|MODULE...]
//
// The groups are in modules.txt, and the default is all of them; any other module
// of Lib/test may be named too. A test counts if CPython passes it with its C test
// hooks, ctypes and tracemalloc hidden and cpython_only tests skipped. A skip, a
// crash or a time-out is not a pass.
package main

import (
	"context"
	_ "embed"
	"flag"
	"log"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/pitu/pitu/internal/cpython"
	"github.com/pitu/pitu/tools/internal/project"
)

//go:embed modules.txt
var moduleList string

// A module is one test module, and once it has run, the outcomes of its counted tests.
type module struct {
	name, group string
	outcomes    []outcome
}

func main() {
	log.SetFlags(0)
	if err := conform(); err != nil {
		log.Fatal("conform: ", err)
	}
}

func conform() error {
	var (
		findPitu    = project.PituFlag()
		verbose     = flag.Bool("v", false, "show each failure's traceback")
		list        = flag.Bool("l", false, "list each failure with its cause")
		pattern     = flag.String("run", "", "run only the tests whose name matches this `regexp`")
		jobs        = flag.Int("j", 1, "modules to run at once")
		causes      = flag.Int("causes", 15, "how many of the commonest causes to show")
		testLimit   = flag.Duration("timeout", time.Minute, "time limit for one test")
		moduleLimit = flag.Duration("module-timeout", 15*time.Minute, "time limit for one module")
		update      = flag.Bool("update", false, "record the outcomes in "+knownFile+" and "+tableFile)
		check       = flag.Bool("check", false, "fail if a test fails that is not in "+knownFile)
	)
	flag.Parse()
	filter, err := regexp.Compile(*pattern)
	if err != nil {
		return err
	}
	py, err := cpython.Find("3.13.0")
	if err != nil {
		return err
	}
	pitu, err := findPitu()
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	var known knownFailures
	if *update || *check {
		if known, err = readKnown(); err != nil {
			return err
		}
	}
	modules := selectModules(flag.Args())
	subject := runner{pitu, py.Lib, *testLimit, *moduleLimit}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, *jobs))
	for _, m := range modules {
		group.Go(func() error {
			names, err := counted(ctx, py, m.name)
			if err != nil {
				return err
			}
			names = slices.DeleteFunc(names, func(name string) bool { return !filter.MatchString(name) })
			m.outcomes, err = subject.run(ctx, m.name, names)
			if err == nil && known != nil {
				err = subject.retry(ctx, m, known)
			}
			if err == nil {
				os.Stdout.WriteString(m.report(*list, *verbose))
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	printTotals(modules)
	printCauses(modules, *causes)
	if *update && *pattern == "" {
		if err := updateTable(modules); err != nil {
			return err
		}
	}
	if known != nil {
		return known.reconcile(modules, *update)
	}
	return nil
}

// selectModules turns names of groups and modules into modules.
func selectModules(args []string) []*module {
	var listed []*module
	group := ""
	for line := range strings.Lines(moduleList) {
		switch line[0] {
		case '#':
		case '[':
			group = strings.Trim(line, "[]\r\n")
		default:
			for name := range strings.FieldsSeq(line) {
				listed = append(listed, &module{name: name, group: group})
			}
		}
	}
	if len(args) == 0 {
		return listed
	}
	var chosen []*module
	for _, arg := range args {
		// "builtin" is a group and a module; test_builtin names the module.
		name := strings.TrimPrefix(arg, "test_")
		found := slices.DeleteFunc(slices.Clone(listed), func(m *module) bool { return m.group != arg })
		if len(found) == 0 {
			found = []*module{{name: name, group: "unlisted"}}
			if i := slices.IndexFunc(listed, func(m *module) bool { return m.name == name }); i >= 0 {
				found[0] = listed[i]
			}
		}
		for _, m := range found {
			if !slices.Contains(chosen, m) {
				chosen = append(chosen, m)
			}
		}
	}
	return chosen
}
