// Package carry shows a Go program that has Python packages inside it.
package carry

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"log"

	"github.com/pitu/pitu"
)

//go:embed all:packages
var carried embed.FS

func Example() {
	packages, err := fs.Sub(carried, "packages")
	if err != nil {
		log.Fatal(err)
	}
	py, err := pitu.New(pitu.Options{Packages: []fs.FS{packages}})
	if err != nil {
		log.Fatal(err)
	}
	defer py.Close()
	fmt.Println(py.Run(context.Background(), "import shapes; shapes.area(6, 7)"))
	// Output: 42 <nil>
}
