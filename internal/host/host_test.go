package host

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestFilesOnTheRealHost(t *testing.T) {
	h, dir := OS(), t.TempDir()
	name := filepath.Join(dir, "a")
	if _, err := ReadFile(h, name); err != ENOENT || !errors.Is(err, fs.ErrNotExist) {
		t.Fatalf("reading a missing file: %v", err)
	}
	if err := os.WriteFile(name, []byte("text"), 0o666); err != nil {
		t.Fatal(err)
	}
	if data, err := ReadFile(h, name); string(data) != "text" {
		t.Fatalf("read %q, %v", data, err)
	}
	entries, err := h.ReadDir(Named(dir))
	if len(entries) != 1 || entries[0].Name != "a" {
		t.Fatalf("listed %v, %v", entries, err)
	}
	if _, err := ReadFile(NewClosed(nil, nil, nil), name); err != EACCES {
		t.Fatalf("a closed host gave %v", err)
	}
}

func soon() Wake {
	wake := make(chan struct{})
	time.AfterFunc(time.Millisecond, func() { close(wake) })
	return wake
}

func TestWaitsOnAPipeAreCutShort(t *testing.T) {
	h := OS()
	r, w, err := h.Pipe()
	if err != nil {
		t.Skip("this system has no pipes:", err)
	}
	defer h.Close(r)
	defer h.Close(w)
	big := make([]byte, 4<<20)
	if _, err := h.Read(soon(), r, big); err != EINTR {
		t.Errorf("read: %v", err)
	}
	if n, err := h.Write(soon(), w, big); n == 0 || n == len(big) || err != nil {
		t.Errorf("first write: %d, %v", n, err)
	}
	if _, err := h.Write(soon(), w, big); err != EINTR {
		t.Errorf("second write: %v", err)
	}
}

func TestInterruptedReadLosesNothing(t *testing.T) {
	r, w := io.Pipe()
	var out strings.Builder
	h := NewClosed(r, &out, nil)
	if _, err := h.Read(soon(), 0, make([]byte, 64)); err != EINTR {
		t.Fatal(err)
	}
	go func() {
		io.WriteString(w, "late")
		w.Close()
	}()
	if _, err := io.Copy(Stream{h, 1}, Stream{h, 0}); err != nil || out.String() != "late" {
		t.Fatalf("copied %q, %v", out.String(), err)
	}
}

func TestZoneFromRule(t *testing.T) {
	zone := zoneFromRule("EST+05EDT,M4.1.0,M10.5.0")
	for month, want := range map[time.Month]string{time.January: "EST -0500", time.July: "EDT -0400"} {
		if got := time.Date(2002, month, 1, 0, 0, 0, 0, zone).Format("MST -0700"); got != want {
			t.Errorf("%v: got %s, want %s", month, got, want)
		}
	}
}
