package editor

import (
	"strings"
	"unicode/utf8"
)

// search is a search backward through the history, as its query is typed.
type search struct {
	query  string
	from   int // the entry that was showing when it began
	failed bool
}

// recall shows an entry of the history, and keeps any changes to the one that it leaves.
func (n *entry) recall(index int) {
	if index < 0 || index > len(n.History) {
		return
	}
	n.drafts[n.recalled] = n.text
	text, edited := n.drafts[index]
	if !edited {
		text = n.History[index]
	}
	n.recalled, n.buffer = index, buffer{text, len(text)}
}

// find recalls the first entry that matches, going from an index by a step.
func (n *entry) find(index, step int, matches func(string) bool) bool {
	for ; index >= 0 && index < len(n.History); index += step {
		if matches(n.History[index]) {
			n.recall(index)
			return true
		}
	}
	return false
}

func (n *entry) recallKey(key Key) bool {
	switch key {
	case ctrl('R'):
		n.search = &search{from: n.recalled}
	case keyPageUp, keyPageDown:
		step, prefix := -1, n.text[:n.at]
		if key == keyPageDown {
			step = 1
		}
		if n.find(n.recalled+step, step, func(text string) bool { return text != n.text && strings.HasPrefix(text, prefix) }) &&
			strings.HasPrefix(n.text, prefix) {
			n.at = len(prefix)
		}
	default:
		return false
	}
	return true
}

// searchKey reports whether the search took the key. Any other ends it.
func (n *entry) searchKey(key Key) bool {
	s, start := n.search, n.search.from-1
	switch {
	case key == ctrl('R'):
		start = n.recalled - 1
	case key == "\x7f" || key == ctrl('H'):
		_, size := utf8.DecodeLastRuneInString(s.query)
		s.query = s.query[:len(s.query)-size]
	case key == ctrl('G') || key == ctrl('C'):
		n.recall(s.from)
		n.search = nil
		return true
	case key.isText():
		s.query += string(key)
	default:
		n.search = nil
		return false
	}
	if s.failed = !n.find(start, -1, func(text string) bool { return strings.Contains(text, s.query) }); !s.failed {
		n.at = max(strings.Index(n.text, s.query), 0)
	}
	return true
}

func (s *search) prompt() string {
	if s.failed {
		return "(no match '" + s.query + "') "
	}
	return "(search '" + s.query + "') "
}
