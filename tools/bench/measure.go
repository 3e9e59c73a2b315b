package main

import (
	"bytes"
	"context"
	"fmt"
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
	ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, exe, args...)
	cmd.Env, cmd.Stderr = env, &stderr
	start := time.Now()
	out, err := cmd.Output()
	wall := time.Since(start)
	if err != nil {
		return cost{}, nil, fmt.Errorf("%s: %w\n%.2000s", exe, err, &stderr)
	}
	state := cmd.ProcessState
	return cost{wall.Seconds(), (state.UserTime() + state.SystemTime()).Seconds(), peakMemory(state)}, out, nil
}
