// Package object holds Python's values and types, the protocols between them,
// and the built-in types. It runs no bytecode: it calls up through [Engine].
//
// A [Value] is two words. Ints, floats and bools live in the second; every other
// value points at a struct that starts with a [Header], whose [Shape] gives its
// type and its layout. Built-in types and their methods are static tables, which
// tools/pygen writes from the //py: directives, and which every interpreter
// shares. All that can change belongs to one [Interp].
package object

//go:generate go run ../../tools/pygen ../..
