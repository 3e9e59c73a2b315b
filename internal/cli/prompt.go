package cli

import "github.com/pitu/pitu/internal/launch"

// interact reads and runs statements until the input ends, with the Lib's console.
func interact(py *launch.Python) error {
	return py.RunSource([]byte(`__import__("code").interact("", local=globals(), exitmsg="")`), "<prompt>")
}
