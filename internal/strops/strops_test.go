package strops

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestResults(t *testing.T) {
	join := func(pieces []string) string { return strings.Join(pieces, "|") }
	for i, c := range [][2]string{
		{join(Split(nil, "a,b,,c", ",", 2)), "a|b|,c"},
		{join(RSplit(nil, "aaa", "aa", -1)), "a|"},
		{join(Text.Fields(nil, " a\u00a0b\x1f c d ", 2)), "a|b|c d "},
		{join(Bytes.Fields(nil, "a\u00a0b\x1f c", -1)), "a\u00a0b\x1f|c"},
		{join(Text.RFields(nil, " a b  c ", 1)), " a b|c"},
		{join(Text.Lines(nil, "a\r\nb\u2028c\n", false, -1)), "a|b|c"},
		{join(Bytes.Lines(nil, "a\rb\vc", true, -1)), "a\r|b\vc"},
		{Text.Strip("éaéb€", "€é", Both), "aéb"},
		{string(Text.AppendReplaced(nil, "é€", "", "-", 9)), "-é-€-"},
		{string(Text.AppendExpanded(nil, "é\tb\nabcd\tc", 4, 16)), "é   b\nabcd    c"},
		{string(AppendZeroFilled(nil, "-5", 2)), "-005"},
		{string(Lower.AppendText(nil, "ΟΔΟΣ Σ")), "οδος σ"},
		{string(Title.AppendText(nil, "ﬁn they're")), "Fin They'Re"},
		{string(SwapCase.AppendText(nil, "aBé")), "AbÉ"},
		{string(Upper.AppendText(nil, "straße")), "STRASSE"},
	} {
		if c[0] != c[1] {
			t.Errorf("case %d: got %q, want %q", i, c[0], c[1])
		}
	}
	if title, _ := Text.CasedAre("Ab Cd", false, true); !title {
		t.Error("a predicate is wrong")
	}
}

func TestSearchAgreesWithStrings(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func(n int) string {
		letters := []string{"é", "ũ", "a", "€", "\xc3", "ê", "ȩ"}[:2+random.IntN(6)]
		var b strings.Builder
		for range n {
			b.WriteString(letters[random.IntN(len(letters))])
		}
		return b.String()
	}
	for range 3000 {
		s, sub := word(random.IntN(1<<random.IntN(13))), word(random.IntN(9))
		got := [...]int{Index(s, sub), LastIndex(s, sub), Bytes.Count(s, sub+"a")}
		if want := [...]int{strings.Index(s, sub), strings.LastIndex(s, sub), strings.Count(s, sub+"a")}; got != want {
			t.Fatalf("%q in %q: got %v, want %v", sub, s, got, want)
		}
		with := word(random.IntN(12))
		if want := strings.ReplaceAll(s, sub+"a", with); string(Bytes.AppendReplaced(make([]byte, 0, len(want)), s, sub+"a", with, len(s))) != want {
			t.Fatalf("replacing %q by %q in %q went wrong", sub+"a", with, s)
		}
	}
}
