package editor

import (
	"strings"
	"syscall/js"
)

// Serve answers the messages of the page whose worker this is, for good.
func (e *Editor) Serve(func(address string)) error {
	requests := make(chan string, 1) // the page waits for each answer
	js.Global().Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		requests <- args[0].Get("data").String()
		return nil
	}))
	for reply := "{}"; ; reply = string(e.respond(strings.NewReader(<-requests))) {
		js.Global().Call("postMessage", reply)
	}
}
