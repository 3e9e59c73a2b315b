// Expect writes the .out file of each behaviour test from real CPython 3.13.
//
//	go run ./tools/expect [-check] FILE.py|DIR...
//
// A folder stands for the programs in it that already have a .out file. A program
// must exit with status 0 and print the same under two hash seeds.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/pitu/pitu/internal/behaviour"
	"github.com/pitu/pitu/internal/cpython"
)

func main() {
	log.SetFlags(0)
	check := flag.Bool("check", false, "write nothing, and fail if a .out file is not what CPython prints")
	flag.Parse()
	if flag.NArg() == 0 {
		log.Fatal("usage: expect [-check] FILE.py|DIR...")
	}
	py, err := cpython.Find("3.13")
	if err != nil {
		log.Fatal(err)
	}
	var failures error
	for _, arg := range flag.Args() {
		programs := []string{arg}
		if !strings.HasSuffix(arg, ".py") {
			if programs, err = behaviour.Programs(arg); err != nil {
				log.Fatal(err)
			}
		}
		for _, program := range programs {
			failures = errors.Join(failures, expect(py, program, *check))
		}
	}
	if failures != nil {
		log.Fatal(failures)
	}
}

func expect(py cpython.Python, program string, check bool) error {
	out, err := behaviour.Run(py.Exe, program, "PYTHONHASHSEED=1")
	if err != nil {
		return err
	}
	file := behaviour.OutFile(program)
	if check {
		recorded, err := os.ReadFile(file)
		if err == nil && !bytes.Equal(out, recorded) {
			return fmt.Errorf("%s is not what CPython prints", file)
		}
		return err
	}
	again, err := behaviour.Run(py.Exe, program, "PYTHONHASHSEED=2")
	if err != nil {
		return err
	}
	if !bytes.Equal(out, again) {
		return fmt.Errorf("%s prints something that varies, such as an address or the order of a set of strings", program)
	}
	return os.WriteFile(file, out, 0o666)
}
