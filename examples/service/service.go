package main

import (
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"io"
	"net/http"
	"runtime"
	"time"

	"github.com/pitu/pitu"
)

const (
	maxSource = 64 << 10
	maxOutput = 64 << 10
	maxMemory = 64 << 20
)

// Reply says how a program ended.
type Reply struct {
	Result jsontext.Value `json:"result,omitzero"` // its last expression
	Output string         `json:"output,omitzero"`
	Error  string         `json:"error,omitzero"`
	Limit  pitu.Limit     `json:"limit,omitzero"`
}

func newService(stock *Stock, timeout time.Duration) http.Handler {
	// Limits hold for each program, so the number of programs needs one too.
	running := make(chan struct{}, runtime.GOMAXPROCS(0))
	mux := http.NewServeMux()
	mux.HandleFunc("POST /run", func(w http.ResponseWriter, r *http.Request) {
		source, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxSource))
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		select {
		case running <- struct{}{}:
		case <-r.Context().Done():
			return
		}
		ctx, cancel := context.WithTimeout(r.Context(), timeout)
		defer cancel()
		reply := run(ctx, stock, string(source))
		<-running
		w.Header().Set("Content-Type", "application/json")
		_ = json.MarshalWrite(w, reply, jsontext.AllowInvalidUTF8(true)) // the client may have left
	})
	return http.NewCrossOriginProtection().Handler(mux)
}

func run(ctx context.Context, stock *Stock, source string) (reply Reply) {
	py, err := pitu.New(pitu.Options{
		Modules: map[string]any{"tools": stock},
		Limits:  pitu.Limits{Memory: maxMemory, Output: maxOutput},
	})
	if err != nil {
		return Reply{Error: err.Error()}
	}
	defer py.Close()
	result, err := py.Run(ctx, source)
	if err == nil {
		reply.Result, err = asJSON(ctx, result)
	}
	if stop, ok := errors.AsType[*pitu.LimitError](err); ok {
		reply.Error, reply.Limit = stop.Traceback, stop.Limit
	} else if e, ok := errors.AsType[*pitu.Error](err); ok {
		reply.Error = e.Traceback
	} else if err != nil {
		reply.Error = err.Error()
	}
	reply.Output = py.Output()
	return reply
}

// asJSON copies a value out, which the limits bound too.
func asJSON(ctx context.Context, v pitu.Value) ([]byte, error) {
	data, err := pitu.Decode[any](ctx, v)
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(data, json.Deterministic(true))
	if err != nil {
		return nil, err
	}
	return text, nil
}
