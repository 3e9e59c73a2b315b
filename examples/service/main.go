// Command service runs the Python programs that are posted to it, each closed in and
// with limits. Their one way out is the module tools, which works on a stock of goods:
//
//	go run ./service
//	curl -d 'import tools; tools.search("tea", in_stock=True)' localhost:8080/run
package main

import (
	"flag"
	"log"
	"net/http"
	"time"
)

func main() {
	address := flag.String("listen", "localhost:8080", "where to listen")
	flag.Parse()
	stock := &Stock{goods: []Good{{"green tea", 450, 12}, {"black tea", 380, 0}, {"coffee", 900, 3}}}
	server := &http.Server{Addr: *address, Handler: newService(stock, 2*time.Second), ReadTimeout: 10 * time.Second}
	log.Fatal(server.ListenAndServe())
}
