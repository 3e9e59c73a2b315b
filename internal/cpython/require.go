package cpython

import (
	"os"
	"testing"
)

// Require returns CPython of the given version for a test. Without one the test
// is skipped, except under CI=true, where it fails.
func Require(t testing.TB, version string) Python {
	t.Helper()
	py, err := Find(version)
	if err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatal(err)
		}
		t.Skip(err)
	}
	return py
}
