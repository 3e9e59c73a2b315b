package main

import (
	"encoding/json/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pitu/pitu"
)

func post(service http.Handler, source string) (status int, reply Reply) {
	w := httptest.NewRecorder()
	service.ServeHTTP(w, httptest.NewRequest("POST", "/run", strings.NewReader(source)))
	json.Unmarshal(w.Body.Bytes(), &reply)
	return w.Code, reply
}

func TestPrograms(t *testing.T) {
	service := newService(&Stock{goods: []Good{{"green tea", 450, 12}, {"black tea", 380, 0}}}, time.Minute)
	for _, c := range []struct {
		source, result, output, failure string
		limit                           pitu.Limit
	}{
		{source: "print('hi'); 6 * 7", result: "42", output: "hi\n"},
		{source: "import tools; tools.search('tea', in_stock=True)", result: `[{"cents":450,"count":12,"name":"green tea"}]`},
		{source: "import tools; tools.reserve('green tea', 2)", result: "10"},
		{source: "import tools\ntry: tools.reserve('green tea', -5)\nexcept ValueError as e: why = str(e)\nwhy", result: `"cannot reserve -5 of 10"`},
		{source: "import tools; tools.goods", failure: "AttributeError"},
		{source: "print('so far'); 1 / 0", output: "so far\n", failure: "ZeroDivisionError"},
		{source: "open('service_test.go')", failure: "PermissionError"},
		{source: "import os; os._exit(3)", failure: "exit status 3"},
		{source: "object()", failure: "pitu.Value"},
		{source: "'a' * 10**10", failure: "MemoryError", limit: pitu.MemoryLimit},
		{source: "x = []\nfor _ in range(60): x = [x, x]\nx", failure: "MemoryError", limit: pitu.MemoryLimit},
		{source: "['a' * 10**6] * 10**5", failure: "MemoryError", limit: pitu.MemoryLimit},
		{source: "while True: print(end='a')", output: strings.Repeat("a", maxOutput), failure: "OSError", limit: pitu.OutputLimit},
	} {
		_, got := post(service, c.source)
		if string(got.Result) != c.result || got.Output != c.output || got.Limit != c.limit || !strings.Contains(got.Error, c.failure) {
			t.Errorf("%s: got %.300s", c.source, got)
		}
	}
	if status, _ := post(service, strings.Repeat("#", maxSource+1)); status != http.StatusBadRequest {
		t.Errorf("a long program gave the status %d", status)
	}
}

func TestTimeLimit(t *testing.T) {
	if _, got := post(newService(&Stock{}, 20*time.Millisecond), "while True: pass"); got.Limit != pitu.TimeLimit {
		t.Errorf("got %s", got)
	}
}

func TestProgramsShareOnlyTheTools(t *testing.T) {
	stock := &Stock{goods: []Good{{"coffee", 900, 20}}}
	service := newService(stock, time.Minute)
	var all sync.WaitGroup
	for range 20 {
		all.Go(func() {
			if _, got := post(service, "import tools; tools.reserve('coffee', 1); del tools.reserve"); got.Error != "" {
				t.Error(got.Error)
			}
		})
	}
	if all.Wait(); stock.goods[0].Count != 0 {
		t.Errorf("%d are left", stock.goods[0].Count)
	}
}
