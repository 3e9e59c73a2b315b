package arith

import (
	"math/big"
	"math/rand"
	"testing"
)

func TestPiecesAgreeWithWholeOperations(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	number := func(words int) *big.Int {
		n := new(big.Int).Lsh(big.NewInt(1), uint(64*words))
		if random.Intn(3) > 0 {
			n.Rand(random, n)
		}
		n.Sub(n, big.NewInt(1))
		return n.Mul(n, big.NewInt(int64(1-2*random.Intn(2))))
	}
	pieces := 0
	pause := Pieces(func(int) error { pieces++; return nil })
	sizes := [][2]int{{9000, 9000}, {20000, 9000}, {20000, 16000}, {60000, 70}, {30000, 3000}, {5, 9000}}
	for _, size := range append(sizes, sizes...) {
		a, b := number(size[0]), number(size[1])
		if got, _ := pause.Mul(a, b); got.Cmp(new(big.Int).Mul(a, b)) != 0 {
			t.Errorf("wrong product of %v words", size)
		}
		var wantQ, wantR big.Int
		BigDivMod(&wantQ, &wantR, a, b)
		if q, r, _ := pause.DivMod(a, b); q.Cmp(&wantQ) != 0 || r.Cmp(&wantR) != 0 {
			t.Errorf("wrong quotient or remainder of %v words", size)
		}
	}
	if pieces < 100 {
		t.Errorf("only %d pieces", pieces)
	}
}
