// Command pitu runs Python 3.13 programs, and shows how they run.
package main

import (
	"os"

	"github.com/pitu/pitu/internal/cli"
)

func main() { os.Exit(cli.Main()) }
