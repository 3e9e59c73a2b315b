//go:build !linux

package cli

// machineMemory returns the most that one allocation could get. These systems
// hand out address space on credit, so it is only a bound on the absurd.
func machineMemory() int { return 1 << 35 }
