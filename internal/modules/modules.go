// Package modules lists the modules that are written in Go. Each has a package
// below this one.
package modules
