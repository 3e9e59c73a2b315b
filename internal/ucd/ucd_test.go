package ucd

import "testing"

func TestClasses(t *testing.T) {
	for name, ok := range map[string]bool{
		"alpha":      IsAlpha('é') && !IsAlpha('1') && IsAlpha(0x2EBF0),
		"digits":     Digit('²') == 2 && Decimal('²') == -1 && Decimal('٤') == 4,
		"space":      IsSpace(0x1F) && !IsSpace(0x200B),
		"printable":  !IsPrintable(0xD800) && !IsPrintable(0xA0) && IsPrintable(' '),
		"identifier": IsIdentifier("_é1") && !IsIdentifier("1a") && !IsIdentifier(""),
		"case":       ToLower('İ') == 'i' && string(AppendCase(nil, 'ß', Title)) == "Ss",
		"width":      Columns('漢') == 2 && Columns('a') == 1,
		"old":        Old.Properties(0x1F600).Category == "Cn" && Current.Properties(0x1F600).Category == "So",
	} {
		if !ok {
			t.Errorf("%s is wrong", name)
		}
	}
}

func TestEveryNameLeadsBack(t *testing.T) {
	for r := range rune(0x21000) {
		if name := Current.Name(r); name != "" {
			if got, ok := Lookup(name); !ok || got != r {
				t.Fatalf("Lookup(%q) = %U, want %U", name, got, r)
			}
		}
	}
	if r, ok := Lookup("line feed"); !ok || r != '\n' {
		t.Error("an alias is not found")
	}
	if _, ok := Lookup("KEYCAP DIGIT ONE"); ok {
		t.Error("a named sequence passes for one code point")
	}
}

func TestNormalize(t *testing.T) {
	for _, c := range []struct {
		form     Form
		in, want string
	}{
		{NFC, "s\u0307\u0323", "\u1e69"},
		{NFD, "\u1e69한", "s\u0323\u0307\u1112\u1161\u11ab"},
		{NFC, "\u1112\u1161\u11ab\u212b", "한\u00c5"},
		{NFKC, "ﬁ²", "fi2"},
		{NFC, "\u0958", "\u0915\u093c"},
	} {
		if got := Current.Normalize(c.form, c.in); got != c.want {
			t.Errorf("form %d of %+q is %+q, want %+q", c.form, c.in, got, c.want)
		}
	}
}

func TestNearBlocksNeedNoIndex(t *testing.T) {
	for block := range uint(nearBlocks) {
		if got := entry(classIndex, block); got != int(block) {
			t.Errorf("block %d lies at %d", block, got)
		}
	}
}
