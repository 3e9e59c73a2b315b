// Package cpython finds real Python interpreters, which tools and tests use as
// the specification and as peers for timing. The product never imports it.
//
// An interpreter comes from pyenv, or from a conda-forge environment in the
// peers folder: PITU_PEERS, or else pitu/peers in the user's cache directory.
package cpython

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Python is one installed interpreter.
type Python struct {
	Version string // major.minor, such as "3.13"
	Exe     string // the program
	Lib     string // the folder of its standard library
}

// Find returns CPython of a version such as "3.13", or "3.13.0" for one patch
// release. It prefers pyenv's builds, because those include Lib/test.
func Find(version string) (Python, error) {
	parts := strings.Split(version, ".")
	minor := strings.Join(parts[:min(2, len(parts))], ".")
	var prefixes []string
	if root, err := exec.Command("pyenv", "root").Output(); err == nil {
		exact := filepath.Join(strings.TrimSpace(string(root)), "versions", version)
		patches, _ := filepath.Glob(exact + ".*") // a malformed pattern finds nothing
		prefixes = append([]string{exact}, patches...)
	}
	peers, err := peersDir()
	if err != nil {
		return Python{}, err
	}
	for _, prefix := range append(prefixes, filepath.Join(peers, version)) {
		if py, ok := under(prefix, "python", minor); ok {
			return py, nil
		}
	}
	return Python{}, fmt.Errorf("no CPython %s among pyenv's versions or in %s", version, peers)
}

// Optimised returns conda-forge's CPython 3.13, which is built with profile-guided
// optimisation and so is the fair one to time. It is installed if missing.
func Optimised() (Python, error) { return peer("cpython", "python", "3.13", "python=3.13") }

// PyPy returns conda-forge's PyPy 3.9, installing it if it is missing.
func PyPy() (Python, error) { return peer("pypy", "pypy", "3.9", "pypy3.9") }

// WithPackages returns the same CPython as Optimised with the packages that pitu is
// tried on, and the variables under which either interpreter runs them.
func WithPackages() (Python, []string, error) {
	py, err := peer("packages", "python", "3.13", strings.Fields(`python=3.13 attrs click hypothesis jinja2 more-itertools
		packaging pip pytest python-dateutil pyyaml requests sympy`)...)
	return py, []string{"PITU_LIB=" + py.Lib, "SYMPY_GROUND_TYPES=python", "MPMATH_NOGMPY=1", "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1"}, err
}

// peer returns the interpreter in a folder of the peers directory, where
// micromamba first installs specs if need be.
func peer(folder, program, version string, specs ...string) (Python, error) {
	peers, err := peersDir()
	if err != nil {
		return Python{}, err
	}
	prefix := filepath.Join(peers, folder)
	if py, ok := under(prefix, program, version); ok {
		return py, nil
	}
	install := exec.Command("micromamba", append([]string{"create", "-y", "-q", "-p", prefix, "-c", "conda-forge"}, specs...)...)
	install.Stdout, install.Stderr = os.Stderr, os.Stderr
	if err := install.Run(); err != nil {
		return Python{}, fmt.Errorf("installing %s with micromamba: %w", strings.Join(specs, " "), err)
	}
	py, _ := under(prefix, program, version)
	return py, nil
}

func peersDir() (string, error) {
	if dir := os.Getenv("PITU_PEERS"); dir != "" {
		return dir, nil
	}
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "pitu", "peers"), err
}

// under describes the installation at prefix, and reports whether it exists.
func under(prefix, program, version string) (Python, bool) {
	name := program + version
	py := Python{version, filepath.Join(prefix, "bin", name), filepath.Join(prefix, "lib", name)}
	_, err := os.Stat(py.Exe)
	return py, err == nil
}
