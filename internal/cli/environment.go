package cli

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/importer"
	"github.com/pitu/pitu/internal/jit"
	"github.com/pitu/pitu/internal/sqlite"
)

func (o *options) getenv(name string) string {
	if o.IgnoreEnvironment && strings.HasPrefix(name, "PYTHON") {
		return ""
	}
	return os.Getenv(name)
}

// configure completes the options from the process's surroundings.
func (o *options) configure() {
	o.readEnvironment(o.getenv)
	o.Host, o.OrigArgv, o.MaxRequest = host.OS(), os.Args, machineMemory()
	o.Modules = append(o.Modules, sqlite.Module)
	o.Executable, _ = os.Executable()
	o.JIT, o.Roomy = map[string]jit.Mode{"0": jit.Off, "eager": jit.Eager}[os.Getenv("PITU_JIT")], true
	o.FindLibrary = func() (importer.Library, error) {
		library, err := importer.FindLibrary(o.getenv)
		if o.NoSite {
			library.Packages = nil
		} else if !o.NoUserSite && !o.Isolated {
			library.AddUserPackages(os.Getenv)
		}
		return library, err
	}
}

// readEnvironment adds what python's variables ask for.
func (o *options) readEnvironment(getenv func(string) string) {
	isSet := func(name string) bool { return getenv(name) != "" && getenv(name) != "0" }
	o.Unbuffered = o.Unbuffered || isSet("PYTHONUNBUFFERED")
	o.DontWriteBytecode = o.DontWriteBytecode || isSet("PYTHONDONTWRITEBYTECODE")
	o.SafePath = o.SafePath || isSet("PYTHONSAFEPATH")
	o.NoUserSite = o.NoUserSite || isSet("PYTHONNOUSERSITE")
	for _, pair := range [...][2]string{{"PYTHONDEVMODE", "dev"}, {"PYTHONUTF8", "utf8"}, {"PYTHONWARNDEFAULTENCODING", "warn_default_encoding"}} {
		if isSet(pair[0]) {
			o.XOptions = slices.Insert(o.XOptions, 0, pair[1])
		}
	}
	o.IOEncoding = getenv("PYTHONIOENCODING")
	// With no locale to go by, as in most containers, bytes that are not UTF-8 pass through.
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG"), "C")
	if o.IOEncoding == "" && (locale == "C" || locale == "POSIX" || strings.HasPrefix(locale, "C.")) {
		o.IOEncoding = ":surrogateescape"
	}
	if count := getenv("PYTHON_CPU_COUNT"); count != "" {
		o.XOptions = slices.Insert(o.XOptions, 0, "cpu_count="+count)
	}
	if isSet("PYTHONOPTIMIZE") {
		level, _ := strconv.Atoi(getenv("PYTHONOPTIMIZE"))
		o.Optimize = max(o.Optimize, level, 1)
	}
	var chosen bool
	if o.PycachePrefix, chosen = o.XOption("pycache_prefix"); !chosen {
		o.PycachePrefix = getenv("PYTHONPYCACHEPREFIX")
	}
	if digits := getenv("PYTHONINTMAXSTRDIGITS"); digits != "" {
		o.XOptions = slices.Insert(o.XOptions, 0, "int_max_str_digits="+digits)
	}
	var filters []string
	if _, dev := o.XOption("dev"); dev {
		filters = []string{"default"}
	}
	for filter := range strings.FieldsFuncSeq(getenv("PYTHONWARNINGS"), func(r rune) bool { return r == ',' }) {
		filters = append(filters, strings.TrimSpace(filter))
	}
	if o.WarnOptions = append(filters, o.WarnOptions...); o.BytesWarning > 0 {
		o.WarnOptions = append(o.WarnOptions, [...]string{"default", "error"}[min(o.BytesWarning, 2)-1]+"::BytesWarning")
	}
	for _, entry := range filepath.SplitList(getenv("PYTHONPATH")) {
		entry, _ = filepath.Abs(entry)
		o.Path = append(o.Path, entry)
	}
}
