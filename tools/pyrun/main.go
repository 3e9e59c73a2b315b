// Command pyrun runs a generator written in Python under CPython 3.13.0, whose
// own tables it reads, and saves the Go source that it prints.
//
//	pyrun SCRIPT OUTPUT
package main

import (
	"go/format"
	"log"
	"os"
	"os/exec"

	"github.com/pitu/pitu/internal/cpython"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: pyrun SCRIPT OUTPUT")
	}
	if err := generate(os.Args[1], os.Args[2]); err != nil {
		log.Fatal("pyrun: ", err)
	}
}

func generate(script, output string) error {
	python, err := cpython.Find("3.13.0")
	if err != nil {
		return err
	}
	cmd := exec.Command(python.Exe, "-I", "-X", "utf8", script)
	cmd.Stderr = os.Stderr
	source, err := cmd.Output()
	if err != nil {
		return err
	}
	if source, err = format.Source(source); err != nil {
		return err
	}
	return os.WriteFile(output, source, 0o644)
}
