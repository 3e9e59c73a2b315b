package fold

import (
	"math"
	"math/big"

	"github.com/pitu/pitu/internal/syntax"
)

func intBinary(op syntax.Operator, x, y *big.Int) any {
	z := new(big.Int)
	bothNonzero := x.Sign() != 0 && y.Sign() != 0
	switch op {
	case syntax.Add:
		z.Add(x, y)
	case syntax.Sub:
		z.Sub(x, y)
	case syntax.Mult:
		if bothNonzero && x.BitLen()+y.BitLen() > maxIntBits {
			return nil
		}
		z.Mul(x, y)
	case syntax.Div:
		if y.Sign() == 0 {
			return nil
		}
		f, _ := new(big.Rat).SetFrac(x, y).Float64()
		if math.IsInf(f, 0) {
			return nil
		}
		if x.Sign() == 0 && y.Sign() < 0 {
			return math.Copysign(0, -1)
		}
		return f
	case syntax.FloorDiv, syntax.Mod:
		if y.Sign() == 0 {
			return nil
		}
		rest := new(big.Int)
		if z.QuoRem(x, y, rest); rest.Sign()*y.Sign() < 0 {
			z.Sub(z, big.NewInt(1))
			rest.Add(rest, y)
		}
		if op == syntax.Mod {
			z = rest
		}
	case syntax.Pow:
		if y.Sign() < 0 {
			a, ok1 := asFloat(x)
			b, ok2 := asFloat(y)
			if !ok1 || !ok2 {
				return nil
			}
			return floatBinary(op, a, b)
		}
		if bothNonzero && (!y.IsInt64() || int64(x.BitLen()) > maxIntBits/y.Int64()) {
			return nil
		}
		z.Exp(x, y, nil)
	case syntax.LShift:
		if y.Sign() < 0 || bothNonzero && (!y.IsInt64() || y.Int64() > int64(maxIntBits-x.BitLen())) {
			return nil
		}
		z.Lsh(x, uint(y.Uint64()))
	case syntax.RShift:
		if y.Sign() < 0 {
			return nil
		}
		count := int64(x.BitLen())
		if y.IsInt64() {
			count = min(count, y.Int64())
		}
		z.Rsh(x, uint(count))
	case syntax.BitOr:
		z.Or(x, y)
	case syntax.BitXor:
		z.Xor(x, y)
	case syntax.BitAnd:
		z.And(x, y)
	default:
		return nil
	}
	return fromInt(z)
}

func floatBinary(op syntax.Operator, a, b float64) any {
	switch {
	case op == syntax.Add:
		return a + b
	case op == syntax.Sub:
		return a - b
	case op == syntax.Mult:
		return a * b
	case op == syntax.Div && b != 0:
		return a / b
	}
	return nil
}

func complexBinary(op syntax.Operator, a, b complex128) any {
	switch op {
	case syntax.Add:
		return a + b
	case syntax.Sub:
		return a - b
	}
	return nil
}
