package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/pitu/pitu"
)

// Order is what a rule gets, as a dict with the keys of the tags.
type Order struct {
	Customer string    `json:"customer"`
	Placed   time.Time `json:"placed"`
	Items    []Item    `json:"items"`
}

// Item is one line of an order.
type Item struct {
	Name     string `json:"name"`
	Cents    int    `json:"cents"`
	Quantity int    `json:"quantity"`
}

// Verdict is what a rule returns, unless it returns None.
type Verdict struct {
	Rule          string `json:"rule" py:"-"`
	Reason        string `json:"reason"`
	DiscountCents int    `json:"discount_cents,omitzero"`
	Hold          bool   `json:"hold,omitzero"`
}

// Engine is a set of rules. It is safe to use from many goroutines.
type Engine struct {
	rules   []rule
	options pitu.Options
}

type rule struct {
	name    string
	program *pitu.Program
}

// Load compiles each Python file in a folder, which must define check(order).
// The rules may import shop, which has the methods of the value given.
func Load(folder fs.FS, shop any) (*Engine, error) {
	names, err := fs.Glob(folder, "*.py")
	if err != nil {
		return nil, err
	}
	// A count of steps, unlike a time, gives the same verdicts on a busy machine.
	e := &Engine{options: pitu.Options{Modules: map[string]any{"shop": pitu.Object(shop)}, Limits: pitu.Limits{Steps: 1_000_000, Memory: 16 << 20}}}
	for _, name := range names {
		source, err := fs.ReadFile(folder, name)
		if err != nil {
			return nil, err
		}
		program, err := pitu.Compile(name, source)
		if err != nil {
			return nil, err
		}
		e.rules = append(e.rules, rule{name, program})
	}
	return e, nil
}

// Check applies every rule. One that fails adds to the error, and the others still count.
func (e *Engine) Check(ctx context.Context, order Order) (verdicts []Verdict, failures error) {
	for _, r := range e.rules {
		if verdict, err := e.apply(ctx, r, order); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", r.name, err))
		} else if verdict != nil {
			verdict.Rule = r.name
			verdicts = append(verdicts, *verdict)
		}
	}
	return verdicts, failures
}

// apply uses a new interpreter, so that no rule or order leaves a trace for the next.
func (e *Engine) apply(ctx context.Context, r rule, order Order) (*Verdict, error) {
	py, err := pitu.New(e.options)
	if err != nil {
		return nil, err
	}
	defer py.Close()
	if _, err := py.Exec(ctx, r.program); err != nil {
		return nil, err
	}
	result, err := py.Call(ctx, "check", order)
	if err != nil {
		return nil, err
	}
	return pitu.Decode[*Verdict](ctx, result)
}
