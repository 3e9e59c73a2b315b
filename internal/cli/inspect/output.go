package inspect

import (
	"fmt"
	"os"
)

// CheckOutput refuses an output file that is the program itself.
func CheckOutput(output, program string) error {
	a, errA := os.Stat(output)
	b, errB := os.Stat(program)
	if errA == nil && errB == nil && a.Mode().IsRegular() && os.SameFile(a, b) {
		return UsageError(fmt.Sprintf("the output would replace the program, %s", program))
	}
	return nil
}
