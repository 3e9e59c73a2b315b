//go:build !js

package editor

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/stepper"
)

func TestHandlerAnswersOnlyItsPage(t *testing.T) {
	runs := 0
	e := &Editor{Name: "a.py", Source: "'</script>'", Options: func(stdin io.Reader) (o stepper.PageOptions, err error) {
		runs++
		o.Host = host.NewClosed(stdin, nil, nil)
		return o, nil
	}}
	const own = "127.0.0.1:8000" // no socket is opened
	handler, address := e.Handler(own)
	send := func(method, target, hostName, origin, source string) *httptest.ResponseRecorder {
		body, _ := json.Marshal(request{Source: source})
		r, w := httptest.NewRequest(method, target, strings.NewReader(string(body))), httptest.NewRecorder()
		if r.Host = hostName; origin != "" {
			r.Header.Set("Origin", origin)
		}
		handler.ServeHTTP(w, r)
		return w
	}
	for _, c := range [][4]string{
		{"GET", "/", own, ""},
		{"GET", address, "other.test:8000", ""},
		{"GET", address + "run", own, "http://" + own},
		{"POST", "/run", own, "http://" + own},
		{"POST", address + "run", own, ""},
		{"POST", address + "run", own, "null"},
		{"POST", address + "run", own, "http://127.0.0.1:8001"},
		{"POST", address + "run", "other.test:8000", "http://other.test:8000"},
	} {
		if w := send(c[0], c[1], c[2], c[3], "pass"); w.Code != http.StatusForbidden || runs > 0 {
			t.Errorf("%q: status %d, after %d runs", c, w.Code, runs)
		}
	}
	if page := send("GET", address, own, "", "").Body.String(); !strings.Contains(page, `'\u003c/script\u003e'`) {
		t.Errorf("the page is %s", page)
	}
	for source, want := range map[string]string{
		"pass":                          `{"page":`,
		"if":                            `{"problem":"a.py:1`,
		"# coding: ascii\n'好'":          `{"page":`,
		strings.Repeat("#", maxRequest): "over 1 MB",
	} {
		if got := send("POST", address+"run", own, "http://"+own, source).Body.String(); !strings.Contains(got, want) {
			t.Errorf("%.30q: got %.100s", source, got)
		}
	}
}
