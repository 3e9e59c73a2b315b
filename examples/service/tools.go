package main

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/pitu/pitu"
)

// Good is one kind of thing for sale.
type Good struct {
	Name  string
	Cents int
	Count int
}

// Stock is the module tools. Many programs use it at once, and none is trusted,
// so each method locks, and checks its arguments.
type Stock struct {
	mu    sync.Mutex
	goods []Good
}

// Filter is the keyword arguments of Search.
type Filter struct{ InStock bool }

// Search returns the goods with that text in their names.
func (s *Stock) Search(text string, only Filter) []Good {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.goods), func(g Good) bool {
		return !strings.Contains(g.Name, text) || only.InStock && g.Count == 0
	})
}

// Reserve takes some of a good, and returns how many are left.
func (s *Stock) Reserve(name string, count int) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.IndexFunc(s.goods, func(g Good) bool { return g.Name == name })
	if i < 0 {
		return 0, &pitu.Error{Type: "KeyError", Message: name}
	}
	good := &s.goods[i]
	if count < 1 || count > good.Count {
		return 0, &pitu.Error{Type: "ValueError", Message: fmt.Sprintf("cannot reserve %d of %d", count, good.Count)}
	}
	good.Count -= count
	return good.Count, nil
}
