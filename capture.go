package pitu

import (
	"bytes"
	"sync"
)

// capture keeps the latest output that nobody has taken.
type capture struct {
	mu    sync.Mutex
	text  bytes.Buffer
	limit int // 0 for none
}

func (c *capture) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.limit > 0 {
		c.text.Next(max(c.text.Len()+len(p)-c.limit, 0))
	}
	return c.text.Write(p)
}

func (c *capture) take() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	text := c.text.String()
	c.text = bytes.Buffer{}
	return text
}
