module github.com/pitu/pitu

go 1.26.0

require (
	golang.org/x/sys v0.51.0
	golang.org/x/term v0.48.0
)
