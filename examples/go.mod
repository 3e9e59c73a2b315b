module example.com/pitu-examples

go 1.27.0

require github.com/pitu/pitu v0.0.0

require (
	github.com/dsnet/compress v0.0.1 // indirect
	github.com/ulikunitz/xz v0.5.18 // indirect
	golang.org/x/crypto v0.62.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/term v0.49.0 // indirect
)

replace github.com/pitu/pitu => ../
