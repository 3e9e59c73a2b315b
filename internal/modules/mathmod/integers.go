package mathmod

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/pitu/pitu/internal/arith"
	"github.com/pitu/pitu/internal/object"
)

// smallGCD is the binary algorithm, after one division that evens out the sizes.
func smallGCD(a, b uint64) uint64 {
	if a, b = min(a, b), max(a, b); a == 0 {
		return b
	}
	if b %= a; b == 0 {
		return a
	}
	twos := bits.TrailingZeros64(a | b)
	for a >>= bits.TrailingZeros64(a); b != 0; {
		b >>= bits.TrailingZeros64(b)
		a, b = min(a, b), max(a, b)-min(a, b)
	}
	return a << twos
}

func pairGCD(t *object.Thread, a, b object.Value) (object.Value, error) {
	if a.IsInt() && b.IsInt() {
		return t.NewUint(smallGCD(arith.Magnitude(a.Int()), arith.Magnitude(b.Int()))), nil
	}
	x, _ := t.ToBig(a)
	y, err := t.ToBig(b)
	if err != nil {
		return object.Value{}, err
	}
	wideX, fitsX := arith.WideOf(x)
	if wideY, fitsY := arith.WideOf(y); fitsX && fitsY {
		for wideY.Hi != 0 || wideY.Lo != 0 && wideX.Hi != 0 {
			_, rest, _ := wideX.DivMod(wideY)
			wideX, wideY = wideY, rest
		}
		if wideX.Hi == 0 {
			return t.NewUint(smallGCD(wideX.Lo, wideY.Lo)), nil
		}
	}
	if err := t.StepWords((len(x.Bits()) + 1) * len(y.Bits())); err != nil {
		return object.Value{}, err
	}
	return t.NewInt(new(big.Int).GCD(nil, nil, x, y)), nil
}

// gcd returns the greatest common divisor of the integers.
//
//py:def gcd(*integers)
func gcd(t *object.Thread, integers []object.Value) (result object.Value, err error) {
	if len(integers) == 2 && integers[0].IsInt() {
		return pairGCD(t, integers[0], integers[1])
	}
	result = object.Int(0)
	for _, n := range integers {
		if result, err = pairGCD(t, result, n); err != nil {
			break
		}
	}
	return result, err
}

// lcm returns the least common multiple of the integers.
//
//py:def lcm(*integers)
func lcm(t *object.Thread, integers []object.Value) (object.Value, error) {
	result := object.Int(1)
	for _, v := range integers {
		n, err := t.Index(v)
		if err != nil {
			return object.Value{}, err
		}
		if result == object.Int(0) {
			continue
		}
		factor, err := pairGCD(t, result, n)
		if err == nil {
			factor, err = t.Binary(object.FloorDiv, n, factor)
		}
		if err == nil {
			result, err = t.Binary(object.Mul, result, factor)
		}
		if err != nil {
			return object.Value{}, err
		}
	}
	return t.Unary(object.SlotAbs, result)
}

// isqrt returns the largest integer whose square is not greater than n.
//
//py:def isqrt(n, /)
func isqrt(t *object.Thread, v object.Value) (object.Value, error) {
	v, err := t.Index(v)
	if err != nil {
		return object.Value{}, err
	}
	if object.IntSign(v) < 0 {
		return object.Value{}, t.Raise(object.ValueError, "isqrt() argument must be nonnegative")
	}
	n, large, _ := object.AsInteger(v)
	if large == nil {
		return object.Int(smallRoot(n)), nil
	}
	if err := t.StepWords(arith.MulCost(len(large.Bits()), len(large.Bits()))); err != nil {
		return object.Value{}, err
	}
	return t.NewInt(bigRoot(large)), nil
}

func smallRoot(n int64) int64 {
	root := uint64(math.Sqrt(float64(n)))
	if root*root > uint64(n) {
		root--
	}
	return int64(root)
}

// bigRoot takes the root of the upper half and one of Newton's steps from there.
// big.Int's own does every step at full length.
func bigRoot(n *big.Int) *big.Int {
	if n.IsInt64() {
		return big.NewInt(smallRoot(n.Int64()))
	}
	shift, work := uint(n.BitLen()/4-1), new(big.Int)
	root := bigRoot(work.Rsh(n, 2*shift))
	work.Rsh(n, shift+1).Quo(work, root)
	root.Lsh(root, shift-1).Add(root, work)
	for work.Mul(root, root).Cmp(n) > 0 {
		root.Sub(root, big.NewInt(1))
	}
	return root
}

// falling returns n * (n-1) * ... in count factors. Halving keeps the operands of
// each multiplication alike in size.
func falling(t *object.Thread, n object.Value, count int64) (object.Value, error) {
	if n.IsInt() && count <= 32 {
		product, fits := int64(1), true
		for i := int64(0); i < count && fits; i++ {
			product, fits = arith.Mul(product, n.Int()-i)
		}
		if fits {
			return object.Int(product), nil
		}
	}
	if count <= 1 {
		return t.Binary(object.Pow, n, object.Int(count))
	}
	half := count / 2
	upper, err := falling(t, n, half)
	if err != nil {
		return object.Value{}, err
	}
	if n, err = t.Binary(object.Sub, n, object.Int(half)); err != nil {
		return object.Value{}, err
	}
	lower, err := falling(t, n, count-half)
	if err != nil {
		return object.Value{}, err
	}
	return t.Binary(object.Mul, upper, lower)
}

// reservedFalling is falling for a count that the program chose, and that name stands for.
func reservedFalling(t *object.Thread, n, count object.Value, name string) (object.Value, error) {
	if !count.IsInt() {
		return object.Value{}, t.Raise(object.OverflowError, "%s not exceed %d", name, int64(math.MaxInt64))
	}
	if err := t.Reserve(int(count.Int()), bits.Len64(uint64(count.Int()))/8); err != nil {
		return object.Value{}, err
	}
	return falling(t, n, count.Int())
}

// factorial returns n!.
//
//py:def factorial(n, /)
func factorial(t *object.Thread, v object.Value) (object.Value, error) {
	n, err := t.Index(v)
	if err != nil {
		return object.Value{}, err
	}
	if object.IntSign(n) < 0 {
		return object.Value{}, t.Raise(object.ValueError, "factorial() not defined for negative values")
	}
	return reservedFalling(t, n, n, "factorial() argument should")
}

// choice checks the arguments of perm and comb, and works out n-k.
func choice(t *object.Thread, items, chosen object.Value) (n, k, rest object.Value, err error) {
	if n, err = t.Index(items); err == nil {
		k, err = t.Index(chosen)
	}
	switch {
	case err != nil:
	case object.IntSign(n) < 0:
		err = t.Raise(object.ValueError, "n must be a non-negative integer")
	case object.IntSign(k) < 0:
		err = t.Raise(object.ValueError, "k must be a non-negative integer")
	default:
		rest, err = t.Binary(object.Sub, n, k)
	}
	return n, k, rest, err
}

// perm returns in how many ways k of n items can be put in a row. k is n unless given.
//
//py:def perm(n, k=None, /)
func perm(t *object.Thread, items, chosen object.Value) (object.Value, error) {
	if chosen.IsNone() {
		return factorial(t, items)
	}
	n, k, rest, err := choice(t, items, chosen)
	if err != nil || object.IntSign(rest) < 0 {
		return object.Int(0), err
	}
	return reservedFalling(t, n, k, "k must")
}

// comb returns in how many ways k of n items can be chosen, order aside.
//
//py:def comb(n, k, /)
func comb(t *object.Thread, items, chosen object.Value) (object.Value, error) {
	n, k, rest, err := choice(t, items, chosen)
	if err != nil || object.IntSign(rest) < 0 {
		return object.Int(0), err
	}
	if fewer, _ := t.CompareBool(object.Lt, rest, k); fewer {
		k = rest
	}
	if n.IsInt() {
		if ways, ok := smallComb(uint64(n.Int()), uint64(k.Int())); ok {
			return t.NewUint(ways), nil
		}
	}
	rows, err := reservedFalling(t, n, k, "min(n - k, k) must")
	if err != nil {
		return object.Value{}, err
	}
	orders, err := falling(t, k, k.Int())
	if err != nil {
		return object.Value{}, err
	}
	return t.Binary(object.FloorDiv, rows, orders)
}

// smallComb gives up within 64 rounds, since with k at most n/2 each doubles the count.
func smallComb(n, k uint64) (ways uint64, ok bool) {
	ways = 1
	for i := uint64(1); i <= k; i++ {
		hi, lo := bits.Mul64(ways, n-k+i)
		if hi >= i {
			return 0, false
		}
		ways, _ = bits.Div64(hi, lo, i)
	}
	return ways, true
}
