package main

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/pitu/pitu"
)

func TestPolicy(t *testing.T) {
	orders, err := os.Open("orders.json")
	if err != nil {
		t.Fatal(err)
	}
	defer orders.Close()
	const want = `{"ada":[{"rule":"first_order.py","reason":"a first order of 1,200.00","hold":true}]}
{"ada":[{"rule":"weekend.py","reason":"three for two on Saturday","discount_cents":20000}]}
`
	var out strings.Builder
	if err := run(t.Context(), orders, &out); err != nil || out.String() != want {
		t.Errorf("got %v and\n%s", err, &out)
	}
}

func TestFaultyRulesLeaveTheOthers(t *testing.T) {
	engine, err := Load(fstest.MapFS{
		"endless.py":  {Data: []byte("def check(order):\n    while True: pass")},
		"fraction.py": {Data: []byte("def check(order): return {'discount_cents': 0.5}")},
		"meddling.py": {Data: []byte("import builtins\nbuiltins.len = None\ndef check(order): order.clear()")},
		"sound.py":    {Data: []byte("def check(order): return {'reason': str(len(order))}")},
	}, history{})
	if err != nil {
		t.Fatal(err)
	}
	verdicts, err := engine.Check(t.Context(), Order{})
	if !slices.Equal(verdicts, []Verdict{{Rule: "sound.py", Reason: "3"}}) {
		t.Errorf("got %v", verdicts)
	}
	if stop, ok := errors.AsType[*pitu.LimitError](err); !ok || stop.Limit != pitu.StepLimit || !strings.Contains(err.Error(), "fraction.py: ") {
		t.Errorf("got %v", err)
	}
}

func TestSyntaxErrorIsFoundAtLoad(t *testing.T) {
	_, err := Load(fstest.MapFS{"bad.py": {Data: []byte("def check(:")}}, history{})
	if e, ok := errors.AsType[*pitu.Error](err); !ok || e.Type != "SyntaxError" || !strings.Contains(e.Message, "bad.py") {
		t.Errorf("got %v", err)
	}
}
