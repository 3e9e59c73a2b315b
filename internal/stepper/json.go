package stepper

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
)

// jsonLines is the sink that writes an object for each step.
type jsonLines struct {
	stream
	changed []*variable
	// What has happened since the last step.
	output, exception []byte
}

// mostListed bounds the lists of slots and of frames, which each step repeats.
const mostListed = 1000

func (*jsonLines) reach() int { return mostListed }

// appendCount appends a key whose value is a count, unless that is 0.
func appendCount(b []byte, key string, count int) []byte {
	if count == 0 {
		return b
	}
	return fmt.Appendf(b, ",%q:%d", key, count)
}

// appendQuoted appends a JSON string of text that is all printable.
func appendQuoted(b, text []byte) []byte {
	b = append(b, '"')
	if bytes.IndexByte(text, '"') < 0 && bytes.IndexByte(text, '\\') < 0 {
		return append(append(b, text...), '"')
	}
	for _, c := range text {
		if c == '"' || c == '\\' {
			b = append(b, '\\')
		}
		b = append(b, c)
	}
	return append(b, '"')
}

// closeWith ends an array or an object, each of whose items was followed by a comma.
func closeWith(b []byte, bracket byte) []byte {
	if b[len(b)-1] == ',' {
		b = b[:len(b)-1]
	}
	return append(b, bracket)
}

// appendNumber appends n, or null if it is not known.
func appendNumber(b []byte, n int, known bool) []byte {
	if known {
		return strconv.AppendInt(b, int64(n), 10)
	}
	return append(b, "null"...)
}

// appendFixedFields appends the start of f.row's object, up to its stack.
func appendFixedFields(b []byte, f *frame) []byte {
	r := f.row
	b = append(append(b, `{"function":`...), f.quotedName...)
	b = appendNumber(append(b, `,"offset":`...), r.Offset, true)
	b = append(append(b, `,"opname":"`...), r.OpName()...)
	b = appendNumber(append(b, `","arg":`...), r.Arg, r.HasArg)
	b = appendNumber(append(b, `,"line":`...), int(r.Position.Line), r.Position.Line >= 0)
	return append(b, `,"stack":[`...)
}

func (j *jsonLines) step(w *watcher, f *frame) error {
	b := appendFixedFields(j.buffer, f)
	firstSlot, firstFrame := max(len(f.stack)-mostListed, 0), max(len(w.running)-mostListed, 0)
	for i := firstSlot; i < len(f.stack); i++ {
		b = append(appendQuoted(b, f.stack[i].text), ',')
	}
	b = append(closeWith(b, ']'), `,"blocks":[`...)
	for _, block := range f.blocks {
		b = append(append(b, `{"type":"`...), block.Type...)
		b = strconv.AppendInt(append(b, `","handler":`...), int64(block.Handler), 10)
		b = append(strconv.AppendInt(append(b, `,"level":`...), int64(block.Level), 10), "},"...)
	}
	b = append(closeWith(b, ']'), `,"frames":[`...)
	b = closeWith(append(b, w.path[w.pathStart(firstFrame):f.pathEnd]...), ']')
	b = appendCount(appendCount(b, "stack_omitted", firstSlot), "frames_omitted", firstFrame)

	var own int
	if j.changed, own = w.changes(f, j.changed[:0]); f.live.Names == f.globals.dict.Value() {
		own = len(j.changed)
	}
	w.noteNames(f)
	b = appendVariables(append(b, `,"changed":{`...), j.changed[:own])
	if own < len(j.changed) {
		b = appendVariables(append(b, `,"changed_globals":{`...), j.changed[own:])
	}
	if j.exception != nil {
		b, j.exception = appendQuoted(append(b, `,"exception":`...), j.exception), nil
	}
	if len(j.output) > 0 {
		text, _ := json.Marshal(string(j.output)) // a string cannot fail
		b, j.output = append(append(b, `,"output":`...), text...), j.output[:0]
	}
	return j.put(append(b, "}\n"...))
}

func appendVariables(b []byte, variables []*variable) []byte {
	for _, v := range variables {
		if v.Preset {
			v.Preset = false // from now on its changes are the program's
			continue
		}
		if b = append(appendQuoted(b, []byte(v.Name)), ':'); v.value.IsNil() {
			b = append(b, "null,"...)
		} else {
			b = append(appendQuoted(b, v.text), ',')
		}
	}
	return closeWith(b, '}')
}

func (j *jsonLines) raise(_ *watcher, _ *frame, exception []byte) { j.exception = exception }

func (j *jsonLines) text(fd int, p []byte) {
	if fd == 1 {
		j.output = append(j.output, p...)
	}
}
