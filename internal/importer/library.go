package importer

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/host"
)

// Library is a CPython 3.13 Lib, which supplies the modules that are not built in.
type Library struct {
	Dir        string
	BasePrefix string   // of the installation that it belongs to
	Prefix     string   // the same, or a virtual environment
	Packages   []string // the site-packages folders
}

const libFolder = "lib/python3.13"

func (l Library) has(h host.Host, file string) bool {
	if l.Dir == "" {
		return false
	}
	_, err := h.Stat(host.Named(l.Dir + "/" + file))
	return err == nil
}

// ErrNoLibrary says that no Lib was found.
var ErrNoLibrary = errors.New("no CPython 3.13 library was found; set PITU_LIB to the folder that holds its os.py")

// FindLibrary looks on this machine, in order, at PITU_LIB, the active virtual
// environment, PYTHONHOME, PATH and pyenv's versions.
func FindLibrary(getenv func(string) string) (Library, error) {
	venv := getenv("VIRTUAL_ENV")
	config := venvConfig(venv)
	dir := getenv("PITU_LIB")
	switch {
	case dir == "off":
		return Library{}, errors.New("PITU_LIB is off; set it to the folder that holds CPython 3.13's os.py")
	case dir != "":
		dir, _ = filepath.Abs(dir)
		if err := checkLibrary(dir); err != nil {
			return Library{}, fmt.Errorf("PITU_LIB: %w", err)
		}
	default:
		if dir = searchLibrary(config["home"], getenv); dir == "" {
			return Library{}, ErrNoLibrary
		}
	}
	l := Library{Dir: dir, BasePrefix: filepath.Dir(filepath.Dir(dir))}
	l.Prefix = l.BasePrefix
	if config != nil {
		// Pure-Python packages serve even if another version made the environment.
		l.Prefix = venv
		l.Packages, _ = filepath.Glob(filepath.Join(venv, "lib", "python3*", "site-packages"))
	}
	if site := filepath.Join(dir, "site-packages"); (config == nil || config["include-system-site-packages"] == "true") && exists(site) {
		l.Packages = append(l.Packages, site)
	}
	return l, nil
}

// AddUserPackages adds the folder that "pip install --user" fills, if the installation's own are in use.
func (l *Library) AddUserPackages(getenv func(string) string) {
	base := cmp.Or(getenv("PYTHONUSERBASE"), filepath.Join(getenv("HOME"), ".local"))
	user, system := filepath.Join(base, libFolder, "site-packages"), slices.Index(l.Packages, filepath.Join(l.Dir, "site-packages"))
	if system >= 0 && filepath.IsAbs(user) && exists(user) {
		l.Packages = slices.Insert(l.Packages, system, user)
	}
}

// venvConfig reads a virtual environment's settings. It returns nil if there is none.
func venvConfig(venv string) map[string]string {
	if venv == "" {
		return nil
	}
	text, err := os.ReadFile(filepath.Join(venv, "pyvenv.cfg"))
	if err != nil {
		return nil
	}
	config := map[string]string{}
	for line := range strings.Lines(string(text)) {
		key, value, _ := strings.Cut(line, "=")
		config[strings.TrimSpace(key)] = strings.TrimSpace(value)
	}
	return config
}

func searchLibrary(venvHome string, getenv func(string) string) string {
	home, _, _ := strings.Cut(getenv("PYTHONHOME"), string(filepath.ListSeparator))
	if dir := besideProgram(venvHome); dir != "" {
		return dir
	}
	if dir := underPrefix(home); dir != "" {
		return dir
	}
	for _, bin := range filepath.SplitList(getenv("PATH")) {
		if dir := besideProgram(bin); dir != "" {
			return dir
		}
	}
	root := cmp.Or(getenv("PYENV_ROOT"), filepath.Join(getenv("HOME"), ".pyenv"))
	if !filepath.IsAbs(root) {
		return ""
	}
	prefixes, _ := filepath.Glob(filepath.Join(root, "versions", "3.13.*"))
	patch := func(prefix string) int {
		n, _ := strconv.Atoi(filepath.Ext(prefix)[1:])
		return n
	}
	slices.SortFunc(prefixes, func(a, b string) int { return patch(b) - patch(a) })
	for _, prefix := range prefixes {
		if dir := underPrefix(prefix); dir != "" {
			return dir
		}
	}
	return ""
}

// besideProgram returns the Lib of the python3.13 in a folder. A pyenv shim has none.
func besideProgram(bin string) string {
	program := filepath.Join(bin, "python3.13")
	if !filepath.IsAbs(bin) || !exists(program) {
		return ""
	}
	program, _ = filepath.EvalSymlinks(program)
	return underPrefix(filepath.Dir(filepath.Dir(program)))
}

func underPrefix(prefix string) string {
	if dir := filepath.Join(prefix, libFolder); filepath.IsAbs(prefix) && exists(filepath.Join(dir, "os.py")) {
		return dir
	}
	return ""
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// checkLibrary tells a Lib's version by the modules that came with each.
func checkLibrary(dir string) error {
	for _, mark := range [...]struct{ file, version string }{
		{"annotationlib.py", "3.14 or later"}, {"_opcode_metadata.py", ""}, {"_pylong.py", "3.12"}, {"tomllib", "3.11"}, {"os.py", "3.10 or earlier"},
	} {
		if !exists(filepath.Join(dir, mark.file)) {
			continue
		}
		if mark.version == "" {
			return nil
		}
		return fmt.Errorf("%s is the library of CPython %s, and pitu needs 3.13's", dir, mark.version)
	}
	return fmt.Errorf("%s is not a CPython library: it has no os.py", dir)
}
