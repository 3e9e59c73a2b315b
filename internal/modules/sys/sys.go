// Package sys is the module sys: the settings that an interpreter was started
// with, its running state, and its hooks.
package sys

import (
	"math"
	"runtime"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/arith"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/strhash"
)

// Version is pitu's own.
const Version = "0.1.0"

// Copyright is sys.copyright.
const Copyright = "Copyright (c) the pitu authors."

// CacheTag is in the name of each cached .pyc, so that CPython's are left alone.
const CacheTag = "pitu-313"

// Settings is what an interpreter is started with, as far as sys shows it.
type Settings struct {
	Argv, OrigArgv, Path, WarnOptions, XOptions []string
	Executable, PycachePrefix                   string

	Optimize, Verbose, BytesWarning                       int
	Inspect, Quiet, DontWriteBytecode, NoUserSite, NoSite bool
	IgnoreEnvironment, Isolated, SafePath                 bool
}

// XOption returns the value of an option given with -X.
func (s *Settings) XOption(name string) (value string, ok bool) {
	for _, option := range slices.Backward(s.XOptions) {
		if key, value, _ := strings.Cut(option, "="); key == name {
			return value, true
		}
	}
	return "", false
}

var (
	flags = &object.StructSeq{Name: "sys.flags", Doc: "The command line's flags.", Sealed: true, InSequence: 18, Fields: []string{
		"debug", "inspect", "interactive", "optimize", "dont_write_bytecode", "no_user_site", "no_site", "ignore_environment", "verbose", "bytes_warning",
		"quiet", "hash_randomization", "isolated", "dev_mode", "utf8_mode", "warn_default_encoding", "safe_path", "int_max_str_digits", "gil",
	}}
	versionInfo = &object.StructSeq{Name: "sys.version_info", Doc: "A version, by its parts.", Sealed: true, Fields: []string{"major", "minor", "micro", "releaselevel", "serial"}}
	floatInfo   = &object.StructSeq{Name: "sys.float_info", Doc: "The limits of float.", Fields: []string{
		"max", "max_exp", "max_10_exp", "min", "min_exp", "min_10_exp", "dig", "mant_dig", "epsilon", "radix", "rounds",
	}}
	intInfo    = &object.StructSeq{Name: "sys.int_info", Doc: "The form and the limits of int.", Fields: []string{"bits_per_digit", "sizeof_digit", "default_max_str_digits", "str_digits_check_threshold"}}
	hashInfo   = &object.StructSeq{Name: "sys.hash_info", Doc: "The parameters of hashing.", Fields: []string{"width", "modulus", "inf", "nan", "imag", "algorithm", "hash_bits", "seed_bits", "cutoff"}}
	threadInfo = &object.StructSeq{Name: "sys.thread_info", Doc: "How threads are made.", Fields: []string{"name", "lock", "version"}}
)

// initSys gives access to the interpreter's own state.
//
//py:module Module sys
func initSys(t *object.Thread, m *object.Module) error {
	num := object.Int[int]
	text := func(s string) object.Value { return t.NewStr(s).Value() }
	for _, pair := range [...][2]string{
		{"version", "3.13.0 (main, Jan  1 2027, 00:00:00) [pitu " + Version + " with " + runtime.Version() + "]"},
		{"platform", strings.Replace(runtime.GOOS, "windows", "win32", 1)},
		{"byteorder", "little"},
		{"float_repr_style", "short"},
		{"platlibdir", "lib"},
		{"abiflags", ""},
		{"_framework", ""},
		{"prefix", ""},
		{"exec_prefix", ""},
		{"base_prefix", ""},
		{"base_exec_prefix", ""},
		{"copyright", Copyright},
	} {
		m.SetStr(t, pair[0], pair[1])
	}
	for _, hook := range [...]string{"displayhook", "excepthook", "breakpointhook", "unraisablehook"} {
		m.Set(t, "__"+hook+"__", m.Dict(t).GetStr(t.Intern(hook)))
	}
	m.Set(t, "modules", t.Interp.Modules.Value())
	m.Set(t, "_home", object.None)
	m.Set(t, "_stdlib_dir", object.None)
	m.Set(t, "_git", t.NewTuple(text("pitu"), text(""), text("")).Value())
	m.Set(t, "maxsize", num(math.MaxInt))
	m.Set(t, "maxunicode", num(0x10FFFF))
	m.Set(t, "hexversion", num(0x030D00F0))
	m.Set(t, "api_version", num(1013))
	version := versionInfo.New(t, num(3), num(13), num(0), text("final"), num(0))
	m.Set(t, "version_info", version)
	m.Set(t, "float_info", floatInfo.New(t, object.Float(math.MaxFloat64), num(1024), num(308), object.Float(0x1p-1022), num(-1021), num(-307),
		num(15), num(53), object.Float(0x1p-52), num(2), num(1)))
	m.Set(t, "int_info", intInfo.New(t, num(30), num(4), num(4300), num(minMaxDigits)))
	m.Set(t, "hash_info", hashInfo.New(t, num(64), object.Int(int64(arith.HashModulus)), num(arith.HashInf), num(0), num(1000003), text("siphash13"), num(64), num(128), num(0)))
	m.Set(t, "thread_info", threadInfo.New(t, text("pthread"), object.None, object.None))

	implementation := t.NewDict()
	implementation.SetStr(t, t.Intern("name"), text("pitu"))
	implementation.SetStr(t, t.Intern("cache_tag"), text(CacheTag))
	implementation.SetStr(t, t.Intern("version"), version)
	implementation.SetStr(t, t.Intern("hexversion"), num(0x030D00F0))
	m.Set(t, "implementation", t.NewNamespace(implementation))
	return nil
}

func strList(t *object.Thread, items []string) *object.List {
	list := t.ListOf(make([]object.Value, len(items)))
	for i, item := range items {
		list.Items[i] = t.DecodeFS(item).Value()
	}
	return list
}

// Apply shows the settings in a new interpreter's sys, and the names of the built-in modules.
func (s *Settings) Apply(t *object.Thread, m *object.Module, builtin []*object.ModuleDef) error {
	m.Set(t, "argv", strList(t, s.Argv).Value())
	m.Set(t, "orig_argv", strList(t, s.OrigArgv).Value())
	m.Set(t, "path", strList(t, s.Path).Value())
	m.Set(t, "warnoptions", strList(t, s.WarnOptions).Value())
	m.Set(t, "executable", t.DecodeFS(s.Executable).Value())
	m.Set(t, "_base_executable", t.DecodeFS(s.Executable).Value())
	m.Set(t, "dont_write_bytecode", object.Bool(s.DontWriteBytecode))
	m.Set(t, "pycache_prefix", object.None)
	if s.PycachePrefix != "" {
		m.Set(t, "pycache_prefix", t.DecodeFS(s.PycachePrefix).Value())
	}
	options := t.NewDict()
	for _, option := range s.XOptions {
		key, value, hasValue := strings.Cut(option, "=")
		if options.SetStr(t, t.DecodeFS(key), object.True); hasValue {
			options.SetStr(t, t.DecodeFS(key), t.DecodeFS(value).Value())
		}
	}
	m.Set(t, "_xoptions", options.Value())

	bit := func(b bool) object.Value { return object.Int(object.Bool(b).Int()) }
	_, dev := s.XOption("dev")
	_, warnEncoding := s.XOption("warn_default_encoding")
	utf8, hasUTF8 := s.XOption("utf8")
	m.Set(t, "flags", flags.New(t, bit(false), bit(s.Inspect), bit(s.Inspect), object.Int(s.Optimize), bit(s.DontWriteBytecode), bit(s.NoUserSite),
		bit(s.NoSite), bit(s.IgnoreEnvironment), object.Int(s.Verbose), object.Int(s.BytesWarning), bit(s.Quiet), bit(!strhash.Fixed()), bit(s.Isolated),
		object.Bool(dev), bit(hasUTF8 && utf8 != "0"), bit(warnEncoding), object.Bool(s.SafePath), object.Int(t.Interp.IntMaxDigits), object.None))

	names := make([]string, len(builtin))
	for i, def := range builtin {
		names[i] = def.Name
	}
	slices.Sort(names)
	m.Set(t, "builtin_module_names", t.TupleOf(strList(t, names).Items).Value())
	standard, err := t.Call(object.FrozenSetType.Value(), strList(t, strings.Fields(standardNames)).Value())
	if err == nil {
		m.Set(t, "stdlib_module_names", standard)
	}
	return err
}
