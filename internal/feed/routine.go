// Package feed lets code that reads its input as it pleases serve a caller who
// has that input only in pieces. The code runs in a goroutine that takes turns
// with its caller, so the two never run at once.
package feed

import "runtime"

// Routine is a function that can pause. One that is dropped while paused ends.
type Routine struct {
	resume chan struct{}
	paused chan bool
	result *outcome
	done   bool
}

// outcome is what the function returned, or panicked with.
type outcome struct {
	err   error
	fault any
}

// NewRoutine prepares body, which must not refer to the Routine or to its owner.
func NewRoutine(body func(pause func()) error) *Routine {
	resume, paused, result := make(chan struct{}), make(chan bool), new(outcome)
	wait := func() {
		if _, wanted := <-resume; !wanted {
			runtime.Goexit()
		}
	}
	go func() {
		defer func() {
			if fault := recover(); fault != nil {
				result.fault = fault
				paused <- false
			}
		}()
		wait()
		result.err = body(func() {
			paused <- true
			wait()
		})
		paused <- false
	}()
	r := &Routine{resume: resume, paused: paused, result: result}
	runtime.AddCleanup(r, func(resume chan struct{}) { close(resume) }, resume)
	return r
}

// Resume runs the function until it pauses or returns. Its panic becomes the caller's, who can recover from it.
func (r *Routine) Resume() (done bool, err error) {
	if !r.done {
		r.resume <- struct{}{}
		r.done = !<-r.paused
	}
	if r.result.fault != nil {
		panic(r.result.fault)
	}
	return r.done, r.result.err
}
