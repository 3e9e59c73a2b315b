package sre

import "strings"

// Host is told of a match's work and memory. An error from it ends the match.
type Host interface {
	// Step is called now and then with the steps taken since the last call.
	Step(n int) error
	// Reserve is called soon after the stack has grown to count items of that size.
	Reserve(count, size int) error
}

// Mode says where a match may start and end.
type Mode uint8

// The modes.
const (
	Search    Mode = iota // anywhere
	Match                 // at the start
	FullMatch             // at the start, and up to the end
)

const (
	stepsPerCall = 1 << 10 // between calls to the host
	bytesPerStep = 16      // of scanning
	frameSize    = 24
	keptFrames   = 1 << 10 // a larger stack is not kept for the next subject
)

// Matcher runs one program on one subject at a time. Reusing it saves allocation.
type Matcher struct {
	prog    *Program
	host    Host
	subject string
	kind    subjectKind

	regs      []int // group g lies from regs[2g] to regs[2g+1]; then those of loops and enclosures
	lastGroup int
	stack     []frame
	reserved  int // frames that the host knows of
	steps     int

	toEnd     bool
	notEndAt  int // where a match may not end, or -1
	nextStart int // no match starts between the current start and this
}

// NewMatcher returns a matcher, which needs a Reset before use.
func (p *Program) NewMatcher() *Matcher { return &Matcher{prog: p, regs: make([]int, p.registers)} }

// Reset sets the subject, which is cut at the end position but not at the start.
// narrow promises that each character is one byte.
func (m *Matcher) Reset(host Host, subject string, narrow bool) {
	m.host, m.subject, m.kind = host, subject, wideSubject
	if narrow || !m.prog.text {
		m.kind = narrowSubject
	}
}

// Release lets go of the subject, and of memory that only it needed.
func (m *Matcher) Release() {
	m.subject = ""
	if cap(m.stack) > keptFrames {
		m.stack, m.reserved = nil, 0
	}
}

// Spans returns the start and end of each group of the last match, from group 0.
// A group that took no part has -1 for both. The next Find overwrites them.
func (m *Matcher) Spans() []int { return m.regs[:2*m.prog.groups+2] }

// LastGroup returns the group that closed last, or 0.
func (m *Matcher) LastGroup() int { return min(m.lastGroup, m.prog.groups) }

// Find looks for a match from the offset start. With advance, an empty match at
// start does not count: that is how to go on after an empty match.
func (m *Matcher) Find(mode Mode, start int, advance bool) (found bool, err error) {
	if len(m.subject)-start < m.prog.minWidth {
		return false, nil
	}
	spans := m.Spans()
	for i := range len(spans) + 2 {
		m.regs[i] = -1
	}
	m.lastGroup, m.toEnd, m.notEndAt = 0, mode == FullMatch, -1
	if advance {
		m.notEndAt = start
	}
	if mode == Search && !m.prog.anchored {
		found, err = m.search(start)
	} else {
		found, err = m.run(start)
	}
	for i := 2; found && i < len(spans); i += 2 {
		if !m.isSet(i) {
			spans[i], spans[i+1] = -1, -1
		}
	}
	return found, err
}

// isSet reports whether the group whose start is in that register has matched.
func (m *Matcher) isSet(reg int) bool { return 0 <= m.regs[reg] && m.regs[reg] <= m.regs[reg+1] }

func (m *Matcher) search(pos int) (bool, error) {
	p, s := m.prog, m.subject
	if p.required != "" && !strings.Contains(s[pos:], p.required) {
		m.steps += (len(s) - pos) / bytesPerStep
		return false, nil
	}
	for m.nextStart = 0; ; pos = max(pos+1, m.nextStart) {
		from := pos
		if p.prefix == "" {
			for uint(pos) < uint(len(s)) && !p.starts[s[pos]] {
				pos++
			}
		} else if gap := strings.Index(s[pos:], p.prefix); gap >= 0 {
			pos += gap
		} else {
			pos = len(s)
		}
		m.steps += (pos - from) / bytesPerStep
		if len(s)-pos < p.minWidth {
			return false, nil
		}
		if found, err := m.run(pos); found || err != nil || pos == len(s) {
			return found, err
		}
	}
}

// report tells the host of the steps taken, and of a stack that has grown.
func (m *Matcher) report() error {
	steps := m.steps
	m.steps = 0
	if frames := cap(m.stack); frames > max(m.reserved, keptFrames) {
		m.reserved = frames
		if err := m.host.Reserve(frames, frameSize); err != nil {
			return err
		}
	}
	return m.host.Step(steps)
}
