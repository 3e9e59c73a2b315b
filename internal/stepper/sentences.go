package stepper

import (
	_ "embed"
	"strconv"
	"strings"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/dis"
)

//go:embed sentences.txt
var sentencesText string

// A sentence says what an instruction did. sentences.txt explains its parts.
type sentence struct {
	English string `json:"en"`
	Chinese string `json:"zh"`

	operands, symbol string
}

type phrasebook map[string]sentence

func readSentences() phrasebook {
	var lines []string
	for line := range strings.Lines(sentencesText) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	book := phrasebook{}
	for ; len(lines) >= 3; lines = lines[3:] {
		fields := strings.Fields(lines[0])
		for _, field := range fields[1:] {
			key, symbol, _ := strings.Cut(field, "=")
			book[key] = sentence{lines[1], lines[2], fields[0], strings.ReplaceAll(symbol, "·", " ")}
		}
	}
	return book
}

// key returns the key of a row's sentence.
func (book phrasebook) key(v bc.Version, r *dis.Row) string {
	variant := r.OpName() + "/" + strconv.Itoa(r.Arg)
	if r.Op == bc.LOAD_ATTR && v >= bc.V312 && r.Arg&1 != 0 {
		variant = "LOAD_ATTR/method"
	}
	if _, ok := book[variant]; ok {
		return variant
	}
	return r.OpName()
}

// varies is the count of operands of an instruction for which that depends on the run.
const varies = -1

// count returns how many values a row takes off the stack.
func (s sentence) count(v bc.Version, r *dis.Row) int {
	switch s.operands {
	case "n":
		return r.Arg
	case "n+2":
		return r.Arg + 2
	case "v":
		return 1 - bc.StackEffect(v, r.Op, r.Arg, false)
	}
	if n, err := strconv.Atoi(s.operands); err == nil {
		return n
	}
	return varies
}
