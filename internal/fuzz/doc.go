// Package fuzz holds the fuzz targets that need a whole interpreter: damaged
// bytecode, and the parsers of the standard modules. Any exception is a fair
// answer, and so is a step or memory limit. A panic or a hang is not.
//
//	go test ./internal/fuzz -fuzz FuzzBytecode
package fuzz
