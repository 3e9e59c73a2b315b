package codec

import (
	"sort"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/pitu/pitu/internal/wtf8"
)

const illegalSequence = "illegal multibyte sequence"

// A multibyte is a Chinese, Japanese or Korean encoding without shift states. Its
// table is CPython's: x/text follows the web's variants, which map some characters otherwise.
type multibyte struct {
	name, packed string

	once      sync.Once
	text      map[string]string // by sequence
	sequences map[string]string // by text, of one or two code points
	hasPairs  bool
}

// load unpacks entries between bars: a sequence in hexadecimal, a mark, and text.
// After ':' each code point takes the next sequence, after '=' they share the one,
// and after '<' it only serves for encoding, where 0 means that there is none.
func (m *multibyte) load() {
	m.text, m.sequences = map[string]string{}, map[string]string{}
	for entry := range strings.SplitSeq(m.packed, "|") {
		at := strings.IndexAny(entry, ":=<")
		code, _ := strconv.ParseUint(entry[:at], 16, 32)
		for mark, rest := entry[at], entry[at+1:]; rest != ""; code++ {
			_, size := utf8.DecodeRuneInString(rest)
			if mark == '=' {
				size, m.hasPairs = len(rest), true
			}
			sequence := strings.TrimLeft(string([]byte{byte(code >> 16), byte(code >> 8), byte(code)}), "\x00")
			if m.sequences[rest[:size]] = sequence; mark != '<' {
				m.text[sequence] = rest[:size]
			}
			rest = rest[size:]
		}
	}
}

func (m *multibyte) encode(out []byte, s string) ([]byte, stop) {
	m.once.Do(m.load)
	for i := 0; i < len(s); {
		r, size := wtf8.DecodeRune(s[i:])
		if r < utf8.RuneSelf {
			out = append(out, s[i])
			i++
			continue
		}
		if _, next := wtf8.DecodeRune(s[i+size:]); m.hasPairs && m.sequences[s[i:i+size+next]] != "" {
			size += next
		}
		sequence := m.sequences[s[i:i+size]]
		if sequence == "" {
			sequence = m.spell(r)
		}
		if sequence == "" {
			return out, stop{start: i, end: i + size}
		}
		out = append(out, sequence...)
		i += size
	}
	return out, stopAt(len(s))
}

func (m *multibyte) decode(out []byte, data string, final bool) ([]byte, stop) {
	m.once.Do(m.load)
	for i := 0; i < len(data); {
		if data[i] < utf8.RuneSelf {
			out = append(out, data[i])
			i++
			continue
		}
		size := m.sequenceSize(data[i:])
		if i+size > len(data) {
			return out, incomplete(i, len(data), "incomplete multibyte sequence", final)
		}
		text := m.text[data[i:i+size]]
		if size > 3 {
			text = m.read(data[i : i+size])
		}
		if text == "" {
			return out, stop{start: i, end: i + 1, reason: illegalSequence}
		}
		out = append(out, text...)
		i += size
	}
	return out, stopAt(len(data))
}

// sequenceSize returns how many bytes must be seen to judge the sequence that starts data.
func (m *multibyte) sequenceSize(data string) int {
	switch c := data[0]; {
	case m.text[data[:1]] != "", m.name == "shift_jis" && (c == 0x80 || c == 0xA0 || c > 0xEA):
		return 1
	case strings.HasPrefix(m.name, "euc_j") && c == 0x8F:
		return 3
	case m.name == "gb18030" && len(data) > 1 && data[1]-'0' <= 9:
		return 4
	case m.name == "euc_kr" && strings.HasPrefix(data, hangulFiller):
		return 8
	}
	return 2
}

// EUC-KR spells a syllable that its table lacks as a filler and three letters, each 0xA4 and one of these.
const (
	hangulFiller = "\xA4\xD4"
	hangulLeads  = "\xA1\xA2\xA4\xA7\xA8\xA9\xB1\xB2\xB3\xB5\xB6\xB7\xB8\xB9\xBA\xBB\xBC\xBD\xBE"
	hangulVowels = "\xBF\xC0\xC1\xC2\xC3\xC4\xC5\xC6\xC7\xC8\xC9\xCA\xCB\xCC\xCD\xCE\xCF\xD0\xD1\xD2\xD3"
	hangulTrails = "\xD4\xA1\xA2\xA3\xA4\xA5\xA6\xA7\xA9\xAA\xAB\xAC\xAD\xAE\xAF\xB0\xB1\xB2\xB4\xB5\xB6\xB7\xB8\xBA\xBB\xBC\xBD\xBE"
)

// gb18030Shift returns what turns the number of a four-byte sequence into its code point, given either.
func gb18030Shift(column int, value rune) rune {
	i := sort.Search(len(gb18030Runs), func(i int) bool { return gb18030Runs[i][column] > value })
	run := gb18030Runs[max(i-1, 0)]
	return run[1] - run[0]
}

// spell returns the long sequence for r that an encoding has by rule, or "".
func (m *multibyte) spell(r rune) string {
	switch {
	case m.name == "gb18030" && !wtf8.IsSurrogate(r):
		n := r - gb18030Shift(1, r)
		return string([]byte{0x81 + byte(n/12600), '0' + byte(n/1260%10), 0x81 + byte(n/10%126), '0' + byte(n%10)})
	case m.name == "euc_kr" && '가' <= r && r <= '힣':
		n := r - '가'
		return hangulFiller + string([]byte{0xA4, hangulLeads[n/588], 0xA4, hangulVowels[n/28%21], 0xA4, hangulTrails[n%28]})
	}
	return ""
}

// read is the inverse of spell.
func (m *multibyte) read(s string) string {
	var r rune
	if m.name == "gb18030" {
		n := rune(s[0]-0x81)*12600 + rune(s[1]-'0')*1260 + rune(s[2]-0x81)*10 + rune(s[3]-'0')
		r = n + gb18030Shift(0, n)
	} else {
		r = '가' + rune(strings.IndexByte(hangulLeads, s[3])*588+strings.IndexByte(hangulVowels, s[5])*28+strings.IndexByte(hangulTrails, s[7]))
	}
	if r > utf8.MaxRune || m.spell(r) != s {
		return ""
	}
	return string(r)
}
