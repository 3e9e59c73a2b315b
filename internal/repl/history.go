package repl

import (
	"os"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/wholefile"
)

const maxHistory = 1000

// history holds earlier entries. Its file has one on each line, quoted, and is
// added to at once, so that sessions can share it and a kill loses nothing.
// A prompt works without it, so a failure to read or write it goes untold.
type history struct {
	path    string
	entries []string
}

func loadHistory(path string) history {
	h := history{path: path}
	data, _ := os.ReadFile(path)
	lines := strings.SplitAfter(string(data), "\n")
	kept := lines[max(len(lines)-maxHistory-1, 0):]
	if len(lines) > 2*maxHistory {
		_ = wholefile.Write(path, []byte(strings.Join(kept, "")), 0o600)
	}
	for _, line := range kept {
		if entry, err := strconv.Unquote(strings.TrimSpace(line)); err == nil {
			h.entries = append(h.entries, entry)
		}
	}
	return h
}

func (h *history) add(entry string) {
	entry = strings.TrimRight(entry, " \n")
	if entry == "" || len(h.entries) > 0 && entry == h.entries[len(h.entries)-1] {
		return
	}
	h.entries = append(h.entries, entry)
	if file, err := os.OpenFile(h.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
		_, _ = file.WriteString(strconv.Quote(entry) + "\n")
		file.Close()
	}
}
