// Package goroutine tells goroutines apart.
//
// An interpreter must know a call that one of its own host functions makes, which
// nests, from one that another goroutine makes, which waits its turn. A context
// cannot say so: a callback or a String method has none.
package goroutine
