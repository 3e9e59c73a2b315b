module github.com/pitu/pitu/bench/embedding

go 1.27.0

require (
	github.com/dop251/goja v0.0.0-20261203221755-2444fb574d84
	github.com/go-python/gpython v0.2.0
	github.com/pitu/pitu v0.0.0
	go.starlark.net v0.0.0-20261021141710-4f4267fb140d
)

require (
	github.com/dlclark/regexp2/v2 v2.11.0 // indirect
	github.com/dsnet/compress v0.0.1 // indirect
	github.com/go-sourcemap/sourcemap v2.1.3+incompatible // indirect
	github.com/google/pprof v0.0.0-20230207041349-798e818bf904 // indirect
	github.com/ulikunitz/xz v0.5.18 // indirect
	golang.org/x/crypto v0.62.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/term v0.49.0 // indirect
	golang.org/x/text v0.45.0 // indirect
)

replace github.com/pitu/pitu => ../../
