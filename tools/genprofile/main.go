// Genprofile records where pitu spends its time on some Python programs, in
// cmd/pitu/default.pgo, by which the Go compiler decides what to inline.
//
//	go run ./tools/genprofile bench/*.py
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/pprof"

	"github.com/pitu/pitu/internal/cli"
	"github.com/pitu/pitu/tools/internal/project"
)

// outputVariable tells a child process to be pitu, and where to write its profile.
const outputVariable = "GENPROFILE_OUTPUT"

func main() {
	log.SetFlags(0)
	do := record
	if os.Getenv(outputVariable) != "" {
		do = bePitu
	}
	if err := do(); err != nil {
		log.Fatal("genprofile: ", err)
	}
}

func bePitu() error {
	out, err := os.Create(os.Getenv(outputVariable))
	if err == nil {
		err = pprof.StartCPUProfile(out)
	}
	if err != nil {
		return err
	}
	status := cli.Main()
	if pprof.StopCPUProfile(); status != 0 {
		return fmt.Errorf("%s ended with status %d", os.Args[1], status)
	}
	return out.Close()
}

func record() error {
	root, err := project.Root()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "genprofile")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	merge := exec.Command("go", "tool", "pprof", "-proto", "-output", filepath.Join(root, "cmd", "pitu", "default.pgo"))
	for i, program := range os.Args[1:] {
		profile := filepath.Join(dir, fmt.Sprint(i))
		child := exec.Command(os.Args[0], program)
		child.Env, child.Stderr = append(os.Environ(), outputVariable+"="+profile), os.Stderr
		if err := child.Run(); err != nil {
			return err
		}
		merge.Args = append(merge.Args, profile)
	}
	merge.Stderr = os.Stderr
	return merge.Run()
}
