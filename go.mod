module github.com/pitu/pitu

go 1.27.0

require (
	github.com/chromedp/cdproto v0.162.10
	github.com/chromedp/chromedp v0.25.2
	github.com/creack/pty v1.1.25
	github.com/dsnet/compress v0.0.1
	github.com/hinshun/vt10x v0.0.0-20220301184237-5011da428d02
	github.com/ncruces/go-sqlite3 v0.39.1
	github.com/pkg/browser v0.0.0-20240102092130-5ac0b6a4141c
	github.com/rogpeppe/go-internal v1.16.0
	github.com/ulikunitz/xz v0.5.18
	golang.org/x/arch v0.34.0
	golang.org/x/crypto v0.62.0
	golang.org/x/sync v0.25.0
	golang.org/x/sys v0.51.0
	golang.org/x/term v0.49.0
)

require (
	github.com/go-json-experiment/json v1.27.2 // indirect
	github.com/ncruces/go-sqlite3-wasm/v6 v6.9.35500 // indirect
	github.com/ncruces/julianday v1.0.0 // indirect
	golang.org/x/tools v0.54.0 // indirect
)
