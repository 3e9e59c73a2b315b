package fold

import (
	"math/big"

	"github.com/pitu/pitu/internal/arith"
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
		return unlessFailed(arith.BigTrueDiv(x, y))
	case syntax.FloorDiv, syntax.Mod:
		if y.Sign() == 0 {
			return nil
		}
		rest := new(big.Int)
		arith.BigDivMod(z, rest, x, y)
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

func unlessFailed[T any](value T, err error) any {
	if err != nil {
		return nil
	}
	return value
}

func floatBinary(op syntax.Operator, a, b float64) any {
	switch {
	case op == syntax.Add:
		return a + b
	case op == syntax.Sub:
		return a - b
	case op == syntax.Mult:
		return a * b
	case op == syntax.Pow && arith.PowIsComplex(a, b):
		return complexBinary(op, complex(a, 0), complex(b, 0))
	case op == syntax.Pow:
		return unlessFailed(arith.FloatPow(a, b))
	case b == 0:
	case op == syntax.Div:
		return a / b
	case op == syntax.Mod:
		return arith.FloatMod(a, b)
	case op == syntax.FloorDiv:
		quotient, _ := arith.FloatDivMod(a, b)
		return quotient
	}
	return nil
}

func complexBinary(op syntax.Operator, a, b complex128) any {
	switch {
	case op == syntax.Add:
		return a + b
	case op == syntax.Sub:
		return a - b
	case op == syntax.Mult:
		return arith.ComplexMul(a, b)
	case op == syntax.Div && b != 0:
		return arith.ComplexDiv(a, b)
	case op == syntax.Pow:
		return unlessFailed(arith.ComplexPow(a, b))
	}
	return nil
}
