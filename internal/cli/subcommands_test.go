package cli

import (
	"slices"
	"strings"
	"testing"
)

func TestHelpFitsAScreenAndHasAnExample(t *testing.T) {
	texts := map[string]string{"pitu": help()}
	for _, c := range subcommands() {
		texts[c.name] = c.help()
	}
	for name, text := range texts {
		lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
		if len(lines) > 24 || slices.ContainsFunc(lines, func(line string) bool { return len(line) > 80 }) {
			t.Errorf("the help of %s does not fit 24 lines of 80 columns:\n%s", name, text)
		}
		if !strings.Contains(strings.ToLower(text), "example") {
			t.Errorf("the help of %s has no example", name)
		}
	}
}
