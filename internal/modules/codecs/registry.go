// Package codecs is the module _codecs: the registries of codecs and of error
// handlers, and the built-in codecs as functions.
package codecs

import (
	"slices"

	"github.com/pitu/pitu/internal/codec"
	"github.com/pitu/pitu/internal/object"
)

// The registry and the built-in codecs behind the codecs module.
//
//py:module Module _codecs

// register adds a function that is given a codec's name, and returns its CodecInfo or None.
//
//py:def register(search_function, /)
func register(t *object.Thread, search object.Value) error {
	if !t.Callable(search) {
		return t.Raise(object.TypeError, "argument must be callable")
	}
	registry, err := t.Codecs()
	if err == nil {
		registry.Search = append(registry.Search, search)
	}
	return err
}

// unregister removes a search function, and forgets the codecs that were found.
//
//py:def unregister(search_function, /)
func unregister(t *object.Thread, search object.Value) {
	registry := object.State[object.Codecs](t)
	if i := slices.Index(registry.Search, search); i >= 0 {
		registry.Search, registry.Found = slices.Delete(registry.Search, i, i+1), nil
	}
}

// lookup returns the CodecInfo of an encoding, or raises LookupError.
//
//py:def lookup(encoding, /)
func lookup(t *object.Thread, encoding string) (*object.Tuple, error) { return t.LookupCodec(encoding) }

func run(t *object.Thread, decoding bool, v object.Value, encoding, errors string) (object.Value, error) {
	info, err := t.LookupCodec(encoding)
	if err != nil {
		return object.Value{}, err
	}
	return t.RunCodec(info, decoding, v, encoding, errors)
}

// encode passes obj through the encoder of a codec of any kind.
//
//py:def encode(obj, encoding='utf-8', errors='strict')
func encode(t *object.Thread, v object.Value, encoding, errors string) (object.Value, error) {
	return run(t, false, v, encoding, errors)
}

// decode passes obj through the decoder of a codec of any kind.
//
//py:def decode(obj, encoding='utf-8', errors='strict')
func decode(t *object.Thread, v object.Value, encoding, errors string) (object.Value, error) {
	return run(t, true, v, encoding, errors)
}

// describe returns the official name of a codec that needs no Python code, and whether it is a multibyte one; or None.
//
//py:def _describe(encoding, /)
func describe(t *object.Thread, encoding string) *object.Tuple {
	if c, ok := codec.Lookup(encoding); ok {
		return t.NewTuple(t.NewStr(c.Name()).Value(), object.Bool(c.IsMultibyte()))
	}
	return nil
}
