// Command rules checks orders against rules that are written in Python. It reads
// orders as JSON, and writes a line of verdicts for each:
//
//	go run ./rules < rules/orders.json
package main

import (
	"context"
	"embed"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
	"io/fs"
	"log"
	"os"
)

//go:embed policy
var embedded embed.FS

// history is the number of earlier orders, by customer.
type history map[string]int

// PastOrders is shop.past_orders to a rule.
func (h history) PastOrders(customer string) int { return h[customer] }

func main() {
	if err := run(context.Background(), os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, in io.Reader, out io.Writer) error {
	policy, err := fs.Sub(embedded, "policy")
	if err != nil {
		return err
	}
	seen := history{}
	engine, err := Load(policy, seen)
	if err != nil {
		return err
	}
	for orders, lines := jsontext.NewDecoder(in), jsontext.NewEncoder(out); ; {
		var order Order
		if err := json.UnmarshalDecode(orders, &order); err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		verdicts, err := engine.Check(ctx, order)
		if err != nil {
			return err
		}
		if err := json.MarshalEncode(lines, map[string][]Verdict{order.Customer: verdicts}); err != nil {
			return err
		}
		seen[order.Customer]++
	}
}
