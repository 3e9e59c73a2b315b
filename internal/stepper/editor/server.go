//go:build !js

package editor

import (
	"crypto/rand"
	"io"
	"net"
	"net/http"
	"time"
)

// Serve serves the editor on a free port of the loopback address, for good. It
// calls ready with the page's address, which has a secret in it.
func (e *Editor) Serve(ready func(address string)) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	handler, address := e.Handler(listener.Addr().String())
	go ready(address)
	return (&http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}).Serve(listener)
}

// Handler returns the handler for a server at host, and the address of its page.
//
// It answers only that page. The secret keeps out other users of the machine, the
// check of the host a name that has been pointed at loopback, and that of the
// origin any other page that has learned the secret.
func (e *Editor) Handler(host string) (handler http.Handler, address string) {
	origin, path := "http://"+host, "/"+rand.Text()+"/"
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Cache-Control", "no-store")
		header.Set("X-Content-Type-Options", "nosniff")
		switch {
		case r.Host == host && r.Method == http.MethodGet && r.URL.Path == path:
			header.Set("Content-Type", "text/html; charset=utf-8")
			header.Set("X-Frame-Options", "DENY")
			_, _ = io.WriteString(w, e.page(nil)) // a browser that has gone needs no more
		case r.Host == host && r.Method == http.MethodPost && r.URL.Path == path+"run" && r.Header.Get("Origin") == origin:
			header.Set("Content-Type", "application/json")
			_, _ = w.Write(e.respond(r.Body))
		default:
			http.Error(w, "This server answers only the page whose address pitu printed.", http.StatusForbidden)
		}
	}), origin + path
}
