package importer

import (
	"fmt"
	"slices"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/marshal"
	"github.com/pitu/pitu/internal/object"
)

// ReadPyc returns the code in a .pyc file, if it is of a version that pitu runs.
// The error is one line. data must not change afterwards.
func ReadPyc(data []byte) (*bytecode.Code, error) {
	header, err := marshal.ReadHeader(data)
	if err == nil && !header.Version.Runnable() {
		return nil, fmt.Errorf("this is bytecode of Python %v; pitu runs that of 3.6 to 3.13, and \"pitu dis\" lists the rest", header.Version)
	}
	_, code, err := marshal.ReadPyc(data)
	return code, err
}

// readPyc returns the code in a .pyc file, named for the source at path unless that is None.
//
//py:def _read_pyc(data, path, /)
func readPyc(t *object.Thread, contents, path object.Value) (*object.Code, error) {
	data, err := t.BytesLike(contents)
	if err != nil {
		return nil, err
	}
	if _, lasting := object.AsBytes(contents); !lasting || contents.Type().IsHeap() {
		data = slices.Clone(data)
	}
	if !path.IsNone() && marshal.BreaksSeal(data) {
		return nil, t.Raise(object.ImportError, "the cache is damaged")
	}
	code, err := ReadPyc(data)
	if err != nil {
		return nil, t.Raise(object.ImportError, "%v", err)
	}
	if name, ok := object.AsStr(path); ok && name.String() != code.Filename {
		rename(code, name.String())
	}
	return t.NewCode(code), nil
}

// seal adds a checksum to a .pyc that is to be cached.
//
//py:def _seal(data, /)
func seal(data []byte) []byte { return marshal.Seal(slices.Clone(data)) }

// rename changes code that has just been read, and that nothing else holds yet.
func rename(code *bytecode.Code, filename string) {
	code.Filename = filename
	for _, k := range code.Consts {
		if inner, ok := k.(*bytecode.Code); ok && inner.Filename != filename {
			rename(inner, filename)
		}
	}
}
