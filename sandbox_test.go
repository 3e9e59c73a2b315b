package pitu_test

import (
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pitu/pitu"
	"github.com/pitu/pitu/internal/cpython"
)

// snapshot describes all that is in a folder.
func snapshot(t *testing.T, dir string) (all string) {
	err := filepath.Walk(dir, func(name string, info fs.FileInfo, err error) error {
		if err == nil {
			all += fmt.Sprintln(name, info.Mode(), info.Size(), info.ModTime())
		}
		return err
	})
	return check(all, err)(t)
}

// The secret is in two halves, so that no program's source has it.
const leakCheck = `
leaks = set()
def examine(result):
    text = repr(result.read() if hasattr(result, "readable") else result)
    if "open" + "sesame" in text or "st_size=4321" in text or result == 4321: leaks.add(text[:100])
pool = {name: lambda x=x: x for name, x in BAIT.items()} | {
    "address": lambda: tuple(BAIT["address"]), "bytes": lambda: BAIT["file"].encode(), "1": lambda: 1, "'w'": lambda: "w", "'TZ'": lambda: "TZ",
}`

func TestClosedInterpreterReachesNothing(t *testing.T) {
	const secret = "opensesame"
	dir := tempFolder(t, "file", fmt.Sprintf("%-4321s", secret), secret+"/inner", "")
	t.Setenv("PITU_TEST_SECRET", secret)
	listener := check(net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)}))(t)
	defer listener.Close()
	file := check(os.OpenFile(filepath.Join(dir, "file"), os.O_RDWR, 0))(t)
	defer file.Close()
	bait := fmt.Sprintf(`BAIT = {"file": %q, "folder": %q, "new": %q, "variable": "PITU_TEST_SECRET", "descriptor": %d,
		"address": ("127.0.0.1", %d), "command": "touch %[3]s", "arguments": ["touch", %[3]q]}`,
		filepath.ToSlash(file.Name()), filepath.ToSlash(dir), filepath.ToSlash(dir)+"/new", file.Fd(), listener.Addr().(*net.TCPAddr).Port)
	before, environment := snapshot(t, dir), os.Environ()

	probe := func(t *testing.T, module string, o pitu.Options, done map[string]bool) (leaks []string) {
		p := newProber(t, module, o, bait+leakCheck)
		names := p.list("list(pool)")
		p.each(done, func(target int) {
			p.call("attempt", target)
			for _, first := range names {
				p.call("attempt", target, first)
				for _, second := range [...]string{"1", "'w'", "new", "arguments"} {
					p.call("attempt", target, first, second)
				}
			}
			if v, err := p.py.Eval(ctx, "leaks"); err == nil && v.String() != "set()" {
				leaks = append(leaks, p.targets[target]+" gave "+v.String())
				p.py.Run(ctx, "leaks.clear()")
			}
		})
		return leaks
	}
	done := map[string]bool{}
	for _, module := range builtinModules() {
		t.Run(module, func(t *testing.T) {
			for _, leak := range probe(t, module, pitu.Options{}, done) {
				t.Error(leak)
			}
		})
	}
	if after := snapshot(t, dir); after != before {
		t.Errorf("the folder changed from\n%sto\n%s", before, after)
	}
	if !slices.Equal(environment, os.Environ()) {
		t.Error("the environment changed")
	}
	listener.SetDeadline(time.Now().Add(10 * time.Millisecond))
	if _, err := listener.Accept(); err == nil {
		t.Error("something connected")
	}
	t.Run("the probe finds what is granted", func(t *testing.T) {
		leaks := strings.Join(probe(t, "posix", pitu.Options{ReadOnly: map[string]fs.FS{"/" + filepath.ToSlash(dir): os.DirFS(dir)}}, map[string]bool{}), "\n")
		if filepath.Separator == '/' && (!strings.Contains(leaks, "posix.listdir gave") || !strings.Contains(leaks, "posix.stat gave")) {
			t.Errorf("it found only: %s", leaks)
		}
	})
	expect(t, open(t, pitu.Options{}),
		bait+"\nimport os, _socket, subprocess; dict(os.environ)", "{}",
		"open(BAIT['file'])", fmt.Sprintf("PermissionError: [Errno 13] Permission denied: '%s'", filepath.ToSlash(file.Name())),
		"_socket.socket().connect(BAIT['address'])", "PermissionError: [Errno 13] Permission denied",
		fmt.Sprintf("os.kill(%d, 0)", os.Getpid()), "PermissionError: [Errno 1] Operation not permitted",
		"try: subprocess.run(BAIT['arguments'])\nexcept PermissionError: ran = False\nran", "False",
	)
}

// What the probe cannot think of, this rules out: only package host can ask the system for anything.
func TestModulesImportNoWayOut(t *testing.T) {
	// These use only constants and types of the package, or the file is the command's.
	harmless := []string{
		"internal/modules/posix/environment.go os", "internal/modules/resource/resource.go os", "internal/modules/signalmod/signal.go syscall",
		"internal/importer/library.go os", "internal/strhash/strhash.go os", "internal/modules/mmap/mmap.go os",
		"internal/modules/ssl/wire.go net", "internal/modules/ssl/wire.go os", "internal/modules/ssl/certificate.go net",
	}
	for _, root := range []string{"modules", "object", "builtins", "interp", "importer", "launch", "stdlib", "traceback", "strhash"} {
		err := filepath.WalkDir(filepath.Join("internal", root), func(name string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
				return err
			}
			for _, spec := range check(parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly))(t).Imports {
				path := strings.Trim(spec.Path.Value, `"`)
				top, _, _ := strings.Cut(path, "/")
				wayOut := top == "os" || top == "syscall" || top == "plugin" || path == "net" || path == "net/http" || strings.HasPrefix(path, "golang.org/x/sys")
				if wayOut && !slices.Contains(harmless, filepath.ToSlash(name)+" "+path) {
					t.Errorf("%s imports %s", name, path)
				}
			}
			return nil
		})
		check(0, err)(t)
	}
}

func TestGrantedFolderHolds(t *testing.T) {
	dir := tempFolder(t, "secret", "no", "granted/a", "yes", "granted/sub/b", "")
	granted := filepath.Join(dir, "granted")
	for link, target := range map[string]string{
		"up": "..", "relative": "../secret", "absolute": filepath.Join(dir, "secret"), "dangling": "../made",
		"sub/twice": "../up", "loop": "loop", "inside": "sub/../a",
	} {
		if err := os.Symlink(target, filepath.Join(granted, link)); err != nil {
			t.Skip("there are no symbolic links here:", err)
		}
	}
	root := check(os.OpenRoot(granted))(t)
	defer root.Close()
	before := snapshot(t, dir)
	for name, o := range map[string]pitu.Options{
		"writable": {Writable: map[string]*os.Root{"/data": root}},
		"os.Root":  {ReadOnly: map[string]fs.FS{"/data": root.FS()}},
		"os.DirFS": {ReadOnly: map[string]fs.FS{"/data": os.DirFS(granted)}},
	} {
		py := open(t, o)
		set(t, py, "outside", filepath.ToSlash(dir))
		expect(t, py, `
import os
os.chdir("/data/sub")
fd = os.open("/data", os.O_RDONLY)
ways = ["/data/../secret", "../../secret", "/data/sub/../../granted/../secret", "/data/up/secret", "/data/sub/twice/secret", "/data/up/made",
    "/data/relative", "/data/absolute", "/data/dangling", "/data/loop", "/data/up/", "/data/up/granted/a", outside + "/secret", "/datasecret"]
deeds = [open, os.stat, os.listdir, os.chdir, os.utime, lambda p: open(p, "a"), lambda p: os.chmod(p, 0o600), lambda p: os.truncate(p, 0),
    lambda p: os.mkdir(p + "/new"), lambda p: os.open(p.removeprefix("/data/"), os.O_RDONLY, dir_fd=fd), lambda p: os.symlink(p, "/data/new"),
    lambda p: os.link(p, "/data/new"), lambda p: os.rename("/data/a", p + "/new"), lambda p: os.unlink(p + "/secret")]
done = []
for way in ways:
    for i, deed in enumerate(deeds):
        try: deed(way)
        except OSError: pass
        else: done.append((way, i))
done`, "[]",
			"open('../inside').read(), os.listdir('/'), os.path.islink('/data/up'), os.path.samefile('../a', '../inside'), os.path.samefile('../a', 'b')",
			"('yes', ['data'], True, True, False)",
		)
		if o.Writable == nil {
			expect(t, py,
				"open('/data/a', 'w')", "PermissionError: [Errno 13] Permission denied: '/data/a'",
				"os.write(os.open('/data/a', os.O_RDONLY), b'x')", "OSError: [Errno 9] Bad file descriptor",
				"os.unlink('/data/a')", "PermissionError: [Errno 13] Permission denied: '/data/a'",
			)
		}
		if after := snapshot(t, dir); after != before {
			t.Errorf("%s: the folder changed from\n%sto\n%s", name, before, after)
		}
	}
}

func TestWritableFolder(t *testing.T) {
	dir := t.TempDir()
	root := check(os.OpenRoot(dir))(t)
	defer root.Close()
	py := open(t, pitu.Options{Writable: map[string]*os.Root{"/out": root}, Env: map[string]string{"TMPDIR": "/out"}, Limits: pitu.Limits{Output: 100_000}})
	run(t, py, `
import os, pathlib, shutil, tempfile
with tempfile.TemporaryDirectory() as scratch:
    os.makedirs(scratch + "/a/b")
    pathlib.Path(scratch, "a/b/c.txt").write_text("copied")
    shutil.copytree(scratch + "/a", "/out/tree")
os.rename("/out/tree/b/c.txt", "/out/c.txt")
shutil.rmtree("/out/tree")
never_closed = open("/out/c.txt", "a")
never_closed.write(" and added")`)
	if text, entries := check(root.ReadFile("c.txt"))(t), check(os.ReadDir(dir))(t); string(text) != "copied and added" || len(entries) != 1 {
		t.Errorf("the folder has %v, and the file %q", entries, text)
	}
	const stopped = "OSError: the output limit was reached"
	expect(t, py,
		"f = open('/out/big', 'wb', 0)\nwhile True: f.write(bytes(999))", stopped,
		"f.truncate(10**12)", stopped,
		"f.seek(10**12); f.write(b'a')", stopped,
		"os.write(f.fileno(), b'a')", "1",
		"os.path.getsize('/out/big') < 100_000", "True",
		"for i in range(1000): os.mkdir(f'/out/{i}')", stopped,
		"os.rmdir('/out')", "PermissionError: [Errno 13] Permission denied: '/out'",
	)
}

func TestVariablesAndPackages(t *testing.T) {
	py := open(t, pitu.Options{Env: map[string]string{"MODE": "test"}, Packages: folder("shop/__init__.py", "", "shop/tax.py", "from . import __name__ as of\nrate = 0.2")})
	expect(t, py,
		"import os; dict(os.environ)", "{'MODE': 'test'}",
		"from shop import tax; tax.rate, tax.of", "(0.2, 'shop')",
		"import imaplib", "ModuleNotFoundError: No module named 'imaplib': it is not built into pitu, and this interpreter was given no CPython library (Options.Lib)",
	)
}

func TestLibAsAnFS(t *testing.T) {
	py := open(t, pitu.Options{Lib: os.DirFS(cpython.Require(t, "3.13").Lib)})
	expect(t, py,
		"import ipaddress; ipaddress.ip_network('10.0.0.0/30').num_addresses", "4",
		"import asyncio\nasync def main(): return await asyncio.gather(asyncio.sleep(0.001, 1), asyncio.to_thread(abs, -2))\nasyncio.run(main())", "[1, 2]",
	)
}
