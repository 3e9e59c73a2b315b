package main

import (
	"bufio"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
)

//go:embed timer.py
var timerSource string

// A timer is a running timer.py.
type timer struct {
	requests io.Writer
	answers  *bufio.Reader
}

func (t timer) ask(request []byte) (answer float64, err error) {
	if _, err = t.requests.Write(append(request, '\n')); err == nil {
		_, err = fmt.Fscanln(t.answers, &answer)
	}
	return answer, err
}

// timers are one on pitu and one on CPython. They take short turns, so that both meet the same noise.
type timers [2]timer

// A timing is the CPU seconds of one operation on each.
type timing struct{ own, other float64 }

func (t timing) ratio() float64 { return t.other / t.own }

func (both timers) ask(request []byte) (own, other float64, err error) {
	if own, err = both[0].ask(request); err == nil {
		other, err = both[1].ask(request)
	}
	return own, other, err
}

// time runs a case that many times on each, and returns the pair of runs with the median ratio.
func (both timers) time(setup, expression string, size, runs int) (timing, error) {
	request, err := json.Marshal(map[string]any{"Setup": setup, "Expression": expression, "Size": size})
	if err != nil {
		return timing{}, err
	}
	if own, other, err := both.ask(request); err != nil || own != other {
		return timing{}, cmp.Or(err, errors.New("the result is not CPython's"))
	}
	pairs := make([]timing, runs)
	for i := range pairs {
		if pairs[i].own, pairs[i].other, err = both.ask(nil); err != nil {
			return timing{}, err
		}
	}
	slices.SortFunc(pairs, func(a, b timing) int { return cmp.Compare(a.ratio(), b.ratio()) })
	return pairs[(runs-1)/2], nil
}

// timeSection starts a pair of timers, and calls f with them for each case.
func (c comparison) timeSection(s section, f func(operation, timers) error) (failures error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	var both timers
	for i, exe := range [...]string{c.pitu, c.rivals[0].exe} {
		cmd := exec.CommandContext(ctx, exe, "-c", timerSource)
		cmd.Env, cmd.Stderr = c.env, os.Stderr
		requests, inErr := cmd.StdinPipe()
		answers, outErr := cmd.StdoutPipe()
		if err := cmp.Or(inErr, outErr, cmd.Start()); err != nil {
			return err
		}
		defer func() { failures = errors.Join(failures, requests.Close(), cmd.Wait()) }()
		both[i] = timer{requests, bufio.NewReader(answers)}
	}
	for _, op := range s.Cases {
		if err := f(op, both); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", op.Name, err))
		}
	}
	return failures
}
