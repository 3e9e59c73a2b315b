package inspect

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/marshal"
)

// Input is the part of a command line that names a program:
// [--python X.Y] FILE.py | FILE.pyc | - | -c CODE.
type Input struct {
	Version bytecode.Version // 0 unless --python was given
	code    *string
}

// AddFlags adds --python and -c to a subcommand's options.
func (in *Input) AddFlags(flags *flag.FlagSet) {
	flags.Func("python", "", func(s string) (err error) {
		in.Version, err = ParseVersion(s)
		return err
	})
	flags.Func("c", "", func(s string) error {
		in.code = &s
		return nil
	})
}

// HasCode reports whether the program was given with -c.
func (in *Input) HasCode() bool { return in.code != nil }

// ParseVersion reads a version as the user wrote it.
func ParseVersion(s string) (bytecode.Version, error) {
	v, ok := bytecode.ParseVersion(s)
	if !ok {
		return 0, errors.New("the known versions are 2.7 and 3.6 to 3.15")
	}
	return v, nil
}

// File is a program as it was read: source, a .pyc, or raw marshal data.
type File struct {
	Name string // the path, "<string>" or "<stdin>"
	Data []byte
	Kind FileKind
}

// FileKind says what a File holds.
type FileKind uint8

// The kinds of file.
const (
	SourceFile FileKind = iota
	PycFile
	MarshalFile // a code object with no header
)

// Read reads the program that the options and the remaining arguments name.
func (in *Input) Read(operands []string, stdin io.Reader) (f File, err error) {
	switch {
	case in.code != nil && len(operands) == 0:
		return File{Name: "<string>", Data: []byte(*in.code)}, nil
	case in.code != nil || len(operands) != 1:
		return f, UsageError("give one file, or -c CODE")
	case operands[0] == "-":
		f.Name = "<stdin>"
		f.Data, err = io.ReadAll(stdin)
	default:
		f.Name = operands[0]
		f.Data, err = os.ReadFile(f.Name)
	}
	extension := strings.ToLower(filepath.Ext(f.Name))
	switch {
	case marshal.HasMagic(f.Data):
		f.Kind = PycFile
	case marshal.StartsWithCode(f.Data):
		f.Kind = MarshalFile
	case extension == ".pyc" || extension == ".pyo":
		f.Kind = PycFile
	case extension != ".py" && bytes.Contains(f.Data, []byte{0, 0, 0, 0}): // as not even UTF-32 text has
		err = fmt.Errorf("%s: it is a binary file, and neither Python source nor a .pyc", f.Name)
	}
	return f, err
}

// Program is a File with its code, which is not verified.
type Program struct {
	File
	Code   *bytecode.Code
	Header *marshal.Header // nil unless it is a .pyc
}

// Load reads the program and gets its code.
func (in *Input) Load(operands []string, stdin io.Reader) (*Program, error) {
	f, err := in.Read(operands, stdin)
	if err != nil {
		return nil, err
	}
	return f.Load(in.Version)
}

// Load compiles or unmarshals f as version v. If v is 0, source is 3.13's and a
// .pyc is the version that it says.
func (f File) Load(v bytecode.Version) (*Program, error) {
	p := &Program{File: f}
	var err error
	switch {
	case f.Kind == SourceFile:
		p.Code, err = compileSource(f, v)
		return p, err
	case f.Kind == PycFile:
		p.Header = new(marshal.Header)
		*p.Header, p.Code, err = marshal.ReadPyc(f.Data)
		if err == nil && v != 0 && v != p.Code.Version {
			err = fmt.Errorf("it is a Python %v .pyc, not %v", p.Code.Version, v)
		}
	case v == 0:
		err = errors.New("it is marshal data with no header: name its version with --python X.Y")
	default:
		p.Code, err = marshal.ReadCode(f.Data, v)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	return p, nil
}
