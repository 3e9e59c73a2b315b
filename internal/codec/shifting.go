package codec

import (
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/wtf8"
)

// A charset is one of the sets of characters between which a 7-bit encoding shifts.
type charset struct {
	shift  string // the bytes that select it
	table  string // the EUC encoding that has its characters, with the high bits set
	prefix string // what that puts before them
	width  int
}

// Shifting converts a stream in one of the 7-bit encodings of Chinese, Japanese and Korean, in one direction.
type Shifting struct {
	name string
	sets []charset // ASCII first
	// Current is the set in use, and Announced says that ISO-2022-KR's header has passed.
	Current   int
	Announced bool
}

const (
	koreanHeader = "\x1b$)C"
	jisRoman     = "\x1b(J"
)

// NewShifting returns a converter at the start of a stream, if there is one by that name.
func NewShifting(name string) (Shifting, bool) {
	sets := []charset{{"\x1b(B", "", "", 1}, {"\x1b$B", "euc_jp", "", 2}, {jisRoman, "", "", 1}, {"\x1b$@", "euc_jp", "", 2}}
	supplement := charset{"\x1b$(D", "euc_jp", "\x8f", 2}
	switch name {
	case "iso2022_jp":
	case "iso2022_jp_1":
		sets = append(sets, supplement)
	case "iso2022_jp_2":
		sets = append(sets, supplement, charset{"\x1b$(C", "euc_kr", "", 2}, charset{"\x1b$(A", "gb2312", "", 2}, charset{"\x1b$A", "gb2312", "", 2})
	case "iso2022_jp_ext":
		sets = append(sets, supplement, charset{"\x1b(I", "euc_jp", "\x8e", 1})
	case "iso2022_kr":
		sets = []charset{{"\x0f", "", "", 1}, {"\x0e", "euc_kr", "", 2}}
	case "hz":
		sets = []charset{{"~}", "", "", 1}, {"~{", "gb2312", "", 2}}
	default:
		return Shifting{}, false
	}
	return Shifting{name: name, sets: sets}, true
}

func (set charset) euc() *multibyte {
	c, _ := Lookup(set.table)
	m := &multibytes[c-firstMultibyte]
	m.once.Do(m.load)
	return m
}

func flipHighBits(s string) string {
	flipped := []byte(s)
	for i := range flipped {
		flipped[i] ^= 0x80
	}
	return string(flipped)
}

// spell returns a character's bytes in the set, or "".
func (set charset) spell(char string) string {
	switch {
	case set.shift == jisRoman:
		return map[string]string{"¥": `\`, "‾": "~"}[char]
	case set.table == "" && len(char) == 1:
		return char
	case set.table == "":
		return ""
	}
	if sequence, ok := strings.CutPrefix(set.euc().sequences[char], set.prefix); ok && len(sequence) == set.width && sequence[0] > 0xA0 {
		return flipHighBits(sequence)
	}
	return ""
}

func (set charset) read(data string) string {
	if set.shift == jisRoman {
		return strings.NewReplacer(`\`, "¥", "~", "‾").Replace(data)
	} else if set.table == "" {
		return data
	}
	return set.euc().text[set.prefix+flipHighBits(data)]
}

// Encode converts the next piece of text. If final, it shifts back to ASCII.
func (c *Shifting) Encode(s string, h Handler, final bool) (string, error) {
	data, err := encoder{name: c.name, reason: illegalSequence, run: c.encode}.encode(s, h)
	if final && err == nil {
		data += string(c.shift(nil, 0))
	}
	return data, err
}

func (c *Shifting) shift(out []byte, to int) []byte {
	if c.Current == to {
		return out
	}
	if c.name == "iso2022_kr" && !c.Announced {
		out, c.Announced = append(out, koreanHeader...), true
	}
	c.Current = to
	return append(out, c.sets[to].shift...)
}

func (c *Shifting) encode(out []byte, s string) ([]byte, stop) {
	for i := 0; i < len(s); {
		_, size := wtf8.DecodeRune(s[i:])
		char := s[i : i+size]
		set := slices.IndexFunc(c.sets, func(set charset) bool { return set.spell(char) != "" })
		if set < 0 {
			return out, stop{start: i, end: i + size}
		}
		if out, i = append(c.shift(out, set), c.sets[set].spell(char)...), i+size; c.name == "hz" && char == "~" {
			out = append(out, '~')
		}
	}
	return out, stopAt(len(s))
}

// Decode converts the next piece of data, as Codec.DecodePart does.
func (c *Shifting) Decode(data string, h Handler, final bool) (text string, used int, err error) {
	c.Current = min(max(c.Current, 0), len(c.sets)-1)
	return decode(c.name, data, 0, h, final, c.decode)
}

// control acts on the shift or escape that starts data. It returns a size of 0 if
// there is none, and of -1 if that takes more data to tell.
func (c *Shifting) control(data string) (text string, size int) {
	others := map[string]string{}
	if c.name == "iso2022_kr" {
		others[koreanHeader] = ""
	} else if c.name == "hz" && c.Current == 0 {
		others["~~"], others["~\n"] = "~", ""
	}
	for i, set := range c.sets {
		if strings.HasPrefix(data, set.shift) && (c.name != "hz" || i != c.Current) {
			c.Current = i
			return "", len(set.shift)
		}
		others[set.shift] = ""
	}
	for sequence, text := range others {
		if len(data) < len(sequence) && strings.HasPrefix(sequence, data) {
			size = -1
		} else if strings.HasPrefix(data, sequence) && sequence != c.sets[c.Current].shift {
			return text, len(sequence)
		}
	}
	return "", size
}

func (c *Shifting) decode(out []byte, data string, final bool) ([]byte, stop) {
	for i := 0; i < len(data); {
		set, text, size := c.sets[c.Current], "", 0
		escapes := data[i] == c.sets[0].shift[0] || data[i] == c.sets[1].shift[0] || data[i] == koreanHeader[0] && c.name != "hz"
		switch {
		case escapes:
			if text, size = c.control(data[i:]); size == 0 && i+1 < len(data) && data[i] == '\x1b' && !strings.Contains("()$.&", data[i+1:i+2]) {
				text, size = data[i:i+1], 1 // an escape for a terminal
			}
		case data[i] >= 0x80:
		case data[i] < ' ' && c.name != "hz":
			text, size = data[i:i+1], 1
		case i+set.width > len(data):
			size = -1
		default:
			if text = set.read(data[i : i+set.width]); text != "" {
				size = set.width
			}
		}
		if size < 0 {
			return out, incomplete(i, len(data), "incomplete multibyte sequence", final)
		} else if size == 0 {
			return out, stop{start: i, end: i + 1, reason: illegalSequence}
		}
		out, i = append(out, text...), i+size
	}
	return out, stopAt(len(data))
}
