package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os/exec"
	"time"
)

// timeLimit ends a hang; no program needs more than a few seconds.
const timeLimit = 5 * time.Minute

// A cost is what one process used: seconds, and bytes at its peak.
type cost struct {
	wall, cpu, memory float64
}

// least keeps the smaller of each figure, since noise only ever adds. The zero
// cost stands for no measurement.
func (c cost) least(d cost) cost {
	if c == (cost{}) {
		return d
	}
	return cost{min(c.wall, d.wall), min(c.cpu, d.cpu), min(c.memory, d.memory)}
}

// measure runs a process and returns its cost and its standard output.
func measure(exe string, args, env []string) (cost, []byte, error) {
	var out bytes.Buffer
	used, err := measureInto(&out, exe, args, env)
	return used, out.Bytes(), err
}

// measureInto is measure for output that goes to a writer, or nowhere if that is nil.
func measureInto(out io.Writer, exe string, args, env []string) (cost, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, exe, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = env, out, &stderr
	start := time.Now()
	err := cmd.Run()
	wall := time.Since(start)
	if err != nil {
		return cost{}, fmt.Errorf("%s: %w\n%.2000s", exe, err, &stderr)
	}
	state := cmd.ProcessState
	return cost{wall.Seconds(), (state.UserTime() + state.SystemTime()).Seconds(), peakMemory(state)}, nil
}
