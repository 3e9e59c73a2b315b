package sre

import (
	"unicode/utf8"

	"github.com/pitu/pitu/internal/wtf8"
)

// A frame is an entry of the backtracking stack: a choice left open by the
// instruction at pc, or, if pc is negative, the old value of register ^pc.
type frame struct {
	pc    int32
	pos   int // or the register's value
	extra int // the instruction's own; or the old lastGroup
}

func (m *Matcher) push(pc int32, pos, extra int) { m.stack = append(m.stack, frame{pc, pos, extra}) }

// set writes a register so that backtracking restores it.
func (m *Matcher) set(reg, value int) {
	m.push(^int32(reg), m.regs[reg], m.lastGroup)
	m.regs[reg] = value
}

// peek returns the byte at pos, or endOfInput.
func peek(s string, pos int) int {
	if uint(pos) < uint(len(s)) {
		return int(s[pos])
	}
	return endOfInput
}

// run tries for a match that starts at start. A case that holds continues the
// loop, and one that does not falls out of the switch to backtrack.
func (m *Matcher) run(start int) (bool, error) {
	insts, s := m.prog.insts, m.subject
	pc, pos := int32(0), start
	m.stack = m.stack[:0]
	for {
		in := &insts[pc]
		pc++
		switch in.op {
		case opMatch:
			if pos != m.notEndAt && (!m.toEnd || pos == len(s)) {
				m.regs[0], m.regs[1] = start, pos
				if m.steps++; m.steps > stepsPerCall {
					err := m.report()
					return err == nil, err
				}
				return true, nil
			}
		case opJump:
			pc = in.target
			continue
		case opByte:
			if peek(s, pos) == in.arg {
				pos++
				continue
			}
		case opLiteral:
			if end := pos + len(in.literal); end <= len(s) && s[pos] == byte(in.arg) && s[pos:end] == in.literal {
				pos = end
				continue
			}
		case opClass:
			if uint(pos) >= uint(len(s)) {
				break
			}
			if c := s[pos]; c >= utf8.RuneSelf && m.kind == wideSubject {
				if pos = in.class.stepWide(s, pos); pos >= 0 {
					continue
				}
			} else if in.class.table[c] {
				pos++
				continue
			}
		case opRun:
			floor, end := pos+in.min, pos
			if c := in.class; m.kind == wideSubject {
				floor, end = c.runWide(s, pos, in.min, in.max)
			} else {
				window := s
				if in.max < len(s)-pos {
					window = s[:pos+in.max]
				}
				if c.outsiders <= 1 {
					end = c.scan(window, pos)
				} else { // scan's own loop, since most runs are too short to repay a call
					for uint(end) < uint(len(window)) && c.table[window[end]] {
						end++
					}
				}
			}
			m.steps += int(uint(end-pos) / bytesPerStep)
			if in.leading {
				m.nextStart = end
			}
			if uint(floor) > uint(end) {
				break
			}
			if pos = end; end > floor && in.retreats&m.kind != 0 {
				m.push(pc-1, end, floor)
			}
			continue
		case opLazyRun:
			if pos = m.startLazyRun(pc-1, pos); pos >= 0 {
				continue
			}
		case opBranch:
			if m.steps++; m.steps > stepsPerCall {
				if err := m.report(); err != nil {
					return false, err
				}
			}
			if first := in.fork.first[peek(s, pos)]; first > 0 {
				pc = first
				continue
			} else if first < 0 {
				m.push(pc-1, pos, -1)
				pc = -first
				continue
			}
		case opAt:
			if m.isAt(in.arg, pos) {
				continue
			}
		case opBeside:
			if at := m.back(pos, in.arg); (at >= 0 && in.class.step(s, at, m.kind == wideSubject) >= 0) != in.negated {
				continue
			}
		case opMark:
			m.push(^int32(in.arg), m.regs[in.arg], m.lastGroup)
			fallthrough
		case opFinalMark:
			if m.regs[in.arg] = pos; in.arg&1 != 0 {
				m.lastGroup = in.arg >> 1
			}
			continue
		case opBackref:
			if pos = m.backref(in, pos); pos >= 0 {
				continue
			}
		case opIfGroup:
			if !m.isSet(in.arg) {
				pc = in.target
			}
			continue
		case opResetCount:
			m.set(in.arg, 0)
			m.set(in.arg+1, -1)
			continue
		case opUntil, opLazyUntil:
			if m.steps++; m.steps > stepsPerCall {
				if err := m.report(); err != nil {
					return false, err
				}
			}
			pc = m.until(pc-1, pos)
			continue
		case opEnter:
			m.regs[in.arg], m.regs[in.arg+1] = len(m.stack), pos
			continue
		case opChoice:
			m.push(pc-1, pos, 0)
			continue
		case opBack:
			if pos = m.back(pos, in.arg); pos >= 0 {
				continue
			}
		case opCut:
			m.cut(m.regs[in.arg])
			continue
		case opRewind:
			pos = m.regs[in.arg+1]
			continue
		}
		if m.steps++; m.steps > stepsPerCall {
			if err := m.report(); err != nil {
				return false, err
			}
		}
		if len(m.stack) == 0 {
			return false, nil
		}
		if pc, pos = m.backtrack(); pc < 0 {
			return false, nil
		}
	}
}

// backtrack unwinds to the latest choice that has a way left, and returns where
// that leads. pc is negative if there is none.
func (m *Matcher) backtrack() (pc int32, pos int) {
	s := m.subject
	for len(m.stack) > 0 {
		f := m.stack[len(m.stack)-1]
		m.stack = m.stack[:len(m.stack)-1]
		if f.pc < 0 {
			m.regs[^f.pc], m.lastGroup = f.pos, f.extra
			continue
		}
		switch in := &m.prog.insts[f.pc]; in.op {
		case opRun: // extra is the end of the shortest run allowed
			pos := f.pos - 1
			for pos >= f.extra && !in.follow.has(int(s[pos])) {
				pos--
			}
			if m.steps += (f.pos - pos) / bytesPerStep; pos > f.extra {
				m.push(f.pc, pos, f.extra)
			}
			if pos >= f.extra {
				return f.pc + 1, pos
			}
		case opLazyRun: // extra is how many more characters are allowed
			if pos := m.extendLazyRun(f.pc, in.class.step(s, f.pos, m.kind == wideSubject), f.extra-1); pos >= 0 {
				return f.pc + 1, pos
			}
		case opBranch: // extra is the way to take, or -1 for the second that is open
			ways, c := in.fork.ways, peek(s, f.pos)
			i := f.extra
			if i < 0 {
				i = nextWay(ways, nextWay(ways, 0, c)+1, c)
			}
			if later := nextWay(ways, i+1, c); later < len(ways) {
				m.push(f.pc, f.pos, later)
			}
			return ways[i].pc, f.pos
		case opLazyUntil:
			m.startRound(in, f.pos)
			return f.pc + 1, f.pos
		default:
			return in.target, f.pos
		}
	}
	return -1, 0
}

// nextWay returns the first way from i on that allows c, or len(ways).
func nextWay(ways []way, i, c int) int {
	for i < len(ways) && !ways[i].allows.has(c) {
		i++
	}
	return i
}

func (m *Matcher) startLazyRun(pc int32, pos int) int {
	in := &m.prog.insts[pc]
	for n := 0; n < in.min && pos >= 0; n++ {
		pos = in.class.step(m.subject, pos, m.kind == wideSubject)
		m.steps++
	}
	return m.extendLazyRun(pc, pos, in.max-in.min)
}

// extendLazyRun consumes as few characters as it must, and at most left, to reach
// a byte that may follow the run. It returns that position, or -1, as it does if pos is.
func (m *Matcher) extendLazyRun(pc int32, pos, left int) int {
	in, s, allowed := &m.prog.insts[pc], m.subject, left
	for ; pos >= 0 && !in.follow.has(peek(s, pos)); left-- {
		if left == 0 {
			pos = -1
		} else if c := peek(s, pos); c < utf8.RuneSelf && in.class.table[c] {
			pos++
		} else {
			pos = in.class.step(s, pos, m.kind == wideSubject)
		}
	}
	if m.steps += (allowed - left) / bytesPerStep; pos >= 0 && left > 0 {
		m.push(pc, pos, left)
	}
	return pos
}

// until decides between another round of a counted loop and what follows it, and
// returns the pc of the one to try first. Once the minimum is met, a round that
// consumed nothing is the last.
func (m *Matcher) until(pc int32, pos int) int32 {
	in := &m.prog.insts[pc]
	rounds := m.regs[in.arg]
	if rounds < in.min {
		m.set(in.arg, rounds+1)
		return pc + 1
	}
	if rounds >= in.max || pos == m.regs[in.arg+1] {
		return in.target
	}
	if in.follow.has(peek(m.subject, pos)) {
		if m.push(pc, pos, 0); in.op == opLazyUntil {
			return in.target
		}
	}
	m.startRound(in, pos)
	return pc + 1
}

func (m *Matcher) startRound(in *inst, pos int) {
	m.set(in.arg, m.regs[in.arg]+1)
	m.set(in.arg+1, pos)
}

// cut drops the choices above that height of the stack, and keeps what undoes registers.
func (m *Matcher) cut(height int) {
	kept := m.stack[:height]
	for _, f := range m.stack[height:] {
		if f.pc < 0 {
			kept = append(kept, f)
		}
	}
	m.stack = m.stack[:len(kept)]
}

// back returns the position n characters before pos, or a negative number.
func (m *Matcher) back(pos, n int) int {
	if m.kind == narrowSubject || n > pos {
		return pos - n
	}
	for m.steps += n / bytesPerStep; n > 0 && pos >= 0; {
		if pos--; pos >= 0 && utf8.RuneStart(m.subject[pos]) {
			n--
		}
	}
	return pos
}

// backref returns the end of a group's text repeated at pos, or -1.
func (m *Matcher) backref(in *inst, pos int) int {
	if !m.isSet(in.arg) {
		return -1
	}
	want, rest := m.subject[m.regs[in.arg]:m.regs[in.arg+1]], m.subject[pos:]
	m.steps += len(want) / bytesPerStep
	if len(want) <= len(rest) && rest[:len(want)] == want {
		return pos + len(want)
	}
	if in.fold == foldNone {
		return -1
	}
	for want != "" {
		a, aSize := m.decode(want)
		b, bSize := m.decode(rest)
		if bSize == 0 || in.fold.lower(a) != in.fold.lower(b) {
			return -1
		}
		want, rest = want[aSize:], rest[bSize:]
	}
	return len(m.subject) - len(rest)
}

// decode returns the first character of part of the subject, and its size.
func (m *Matcher) decode(s string) (rune, int) {
	if m.kind == narrowSubject && s != "" {
		return rune(s[0]), 1
	}
	return wtf8.DecodeRune(s)
}

func (m *Matcher) isAt(where, pos int) bool {
	s := m.subject
	switch where {
	case atBeginning, atBeginningString:
		return pos == 0
	case atBeginningLine:
		return pos == 0 || s[pos-1] == '\n'
	case atEnd:
		return pos == len(s) || pos == len(s)-1 && s[pos] == '\n'
	case atEndLine:
		return pos == len(s) || s[pos] == '\n'
	case atEndString:
		return pos == len(s)
	}
	before, after := asciiWord.has(peek(s, pos-1)), asciiWord.has(peek(s, pos))
	if where >= atUniBoundary && m.kind == wideSubject {
		if pos > 0 && s[pos-1] >= utf8.RuneSelf {
			r, _ := wtf8.DecodeLastRune(s[:pos])
			before = isWord(r)
		}
		if pos < len(s) && s[pos] >= utf8.RuneSelf {
			r, _ := wtf8.DecodeRune(s[pos:])
			after = isWord(r)
		}
	}
	// In Python 3.13 not even \B holds in an empty subject.
	return s != "" && (before != after) == (where == atBoundary || where == atLocBoundary || where == atUniBoundary)
}
