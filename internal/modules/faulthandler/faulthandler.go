// Package faulthandler is the module faulthandler, which writes the stacks of
// threads on demand, after a delay, or when a signal arrives.
//
// Python code cannot make pitu fault, so enable only records that it was called.
// A stack can be read only under the interpreter's lock, so a delayed report
// waits for the main thread's next poll.
package faulthandler

import (
	"fmt"
	"slices"
	"time"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/quote"
)

// Writes the stacks of Python threads.
//
//py:module Module faulthandler

// maxFrames is how much of a stack is shown.
const maxFrames = 100

type state struct {
	enabled  bool
	watchdog func() // cancels it
	target   target // of the watchdog
	signals  map[int]*registration
}

// target is where a report goes. Holding the file keeps its descriptor open.
type target struct {
	file object.Value
	fd   int
}

// targetOf takes a descriptor, a file, or nothing for sys.stderr.
func targetOf(t *object.Thread, file object.Value) (target, error) {
	if file.IsNilOrNone() {
		if file = t.Sys().GetStr(t.Intern("stderr")); file.IsNil() {
			return target{}, t.Raise(object.RuntimeError, "unable to get sys.stderr")
		} else if file.IsNone() {
			return target{}, t.Raise(object.RuntimeError, "sys.stderr is None")
		}
	}
	if file.IsInstance(object.IntType) {
		fd, err := t.ToInt(file)
		if err == nil && fd < 0 {
			err = t.Raise(object.ValueError, "file is not a valid file descriptor")
		}
		return target{fd: fd}, err
	}
	fd, err := t.CallMethod(file, t.Intern("fileno"))
	if err != nil {
		return target{}, err
	}
	if !fd.IsInt() || fd.Int() < 0 {
		return target{}, t.Raise(object.RuntimeError, "file.fileno() is not a valid file descriptor")
	}
	if _, err = t.CallMethod(file, t.Intern("flush")); object.Matches(err, object.ExceptionType) {
		err = nil
	}
	return target{file, int(fd.Int())}, err
}

// report writes a heading and the stacks. As befits a last resort, it gives up silently.
func (to target) report(t *object.Thread, heading string, allThreads, markCurrent bool) {
	text := []byte(heading)
	if !allThreads {
		text = appendStack(append(text, "Stack"...), t, t)
	} else {
		for i, thread := range slices.Backward(t.Interp.Threads) {
			label := "Thread"
			if thread == t && markCurrent {
				label = "Current thread"
			}
			if text = appendStack(fmt.Appendf(text, "%s 0x%016x", label, thread.ID), t, thread); i > 0 {
				text = append(text, '\n')
			}
		}
	}
	for len(text) > 0 {
		n, err := t.Interp.Host.Write(nil, to.fd, text)
		if err != nil && err != host.EINTR {
			return
		}
		text = text[max(n, 0):]
	}
}

func appendStack(text []byte, t, thread *object.Thread) []byte {
	text = append(text, " (most recent call first):\n"...)
	f := t.Interp.Engine.Frame(thread, 0)
	if f == nil {
		return append(text, "  <no Python frame>\n"...)
	}
	for shown := 0; f != nil; f, shown = f.Back(t), shown+1 {
		if shown == maxFrames {
			return append(text, "  ...\n"...)
		}
		text = fmt.Appendf(text, "  File \"%s\", line %d in %s\n", shorten(f.Code.Data.Filename), f.Line(t), shorten(f.Code.Data.Name))
	}
	return text
}

func shorten(name string) string {
	const longest = 500
	if name = quote.EscapeNonASCII(name); len(name) > longest {
		return name[:longest] + "..."
	}
	return name
}

// dumpTraceback writes the stack of every thread, or only of this one.
//
//py:def dump_traceback(file=None, all_threads=True)
func dumpTraceback(t *object.Thread, file object.Value, allThreads bool) error {
	to, err := targetOf(t, file)
	if err == nil {
		to.report(t, "", allThreads, true)
	}
	return err
}

// enable marks the handler as on. No fault of the kind that it reports can occur.
//
//py:def enable(file=None, all_threads=True)
func enable(t *object.Thread, file object.Value, _ bool) error {
	_, err := targetOf(t, file)
	if err == nil {
		object.State[state](t).enabled = true
	}
	return err
}

// disable marks the handler as off, and returns whether it was on.
//
//py:def disable()
func disable(t *object.Thread) (was bool) {
	s := object.State[state](t)
	was, s.enabled = s.enabled, false
	return was
}

// isEnabled reports whether the handler is on.
//
//py:def is_enabled()
func isEnabled(t *object.Thread) bool { return object.State[state](t).enabled }

// dumpLater writes the stack of every thread after timeout seconds. It can then
// start over, or end the process.
//
//py:def dump_traceback_later(timeout, repeat=False, file=None, exit=False)
func dumpLater(t *object.Thread, timeout object.Value, repeat bool, file object.Value, exit bool) error {
	delay, err := oscall.Duration(t, timeout, time.Second)
	if err != nil {
		return err
	}
	if delay <= 0 {
		return t.Raise(object.ValueError, "timeout must be greater than 0")
	}
	to, err := targetOf(t, file)
	if err != nil {
		return err
	}
	cancelLater(t)
	s, in := object.State[state](t), t.Interp
	var expire func(*object.Thread) error
	expire = func(t *object.Thread) error {
		if to.report(t, "Timeout ("+clockTime(delay)+")!\n", true, false); exit {
			in.Host.Exit(1)
		}
		if repeat {
			s.watchdog = in.PostAfter(delay, expire)
		}
		return nil
	}
	s.watchdog, s.target = in.PostAfter(delay, expire), to
	return nil
}

// clockTime writes a duration as str() does a timedelta.
func clockTime(d time.Duration) string {
	text := fmt.Sprintf("%d:%02d:%02d", d/time.Hour, d/time.Minute%60, d/time.Second%60)
	if micros := d % time.Second / time.Microsecond; micros != 0 {
		text += fmt.Sprintf(".%06d", micros)
	}
	return text
}

// cancelLater undoes dump_traceback_later.
//
//py:def cancel_dump_traceback_later()
func cancelLater(t *object.Thread) {
	if s := object.State[state](t); s.watchdog != nil {
		s.watchdog()
		s.watchdog, s.target = nil, target{}
	}
}
