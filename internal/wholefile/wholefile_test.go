package wholefile

import (
	"bytes"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

func TestReadersSeeOnlyWholeFiles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	const size = 1 << 18
	var group sync.WaitGroup
	for writer := range byte(4) {
		group.Go(func() {
			for range 20 {
				if err := Write(path, bytes.Repeat([]byte{writer}, size), 0o666); err != nil {
					t.Error(err)
				}
				if data, err := os.ReadFile(path); err != nil || len(data) != size || bytes.Count(data, data[:1]) != size {
					t.Errorf("read %d bytes, error %v", len(data), err)
				}
			}
		})
	}
	group.Wait()
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("drafts are left: %v", entries)
	}
}

func TestALinkIsFollowed(t *testing.T) {
	file, link := filepath.Join(t.TempDir(), "file"), filepath.Join(t.TempDir(), "link")
	if os.WriteFile(file, nil, 0o666) != nil || os.Symlink(file, link) != nil {
		t.Skip("cannot make a link here")
	}
	err := Write(link, []byte("new"), 0o666)
	if data, _ := os.ReadFile(file); err != nil || string(data) != "new" {
		t.Errorf("the file holds %q, error %v", data, err)
	}
}
