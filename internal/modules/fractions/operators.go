package fractions

import "github.com/pitu/pitu/internal/object"

//py:def Ratio.__add__(other, /)
func (r *Ratio) add(t *object.Thread, v object.Value) (object.Value, error) {
	return r.apply(t, object.Add, "add", v, false)
}

//py:def Ratio.__radd__(other, /)
func (r *Ratio) rAdd(t *object.Thread, v object.Value) (object.Value, error) {
	return r.apply(t, object.Add, "add", v, true)
}

//py:def Ratio.__sub__(other, /)
func (r *Ratio) sub(t *object.Thread, v object.Value) (object.Value, error) {
	return r.apply(t, object.Sub, "sub", v, false)
}

//py:def Ratio.__rsub__(other, /)
func (r *Ratio) rSub(t *object.Thread, v object.Value) (object.Value, error) {
	return r.apply(t, object.Sub, "sub", v, true)
}

//py:def Ratio.__mul__(other, /)
func (r *Ratio) mul(t *object.Thread, v object.Value) (object.Value, error) {
	return r.apply(t, object.Mul, "mul", v, false)
}

//py:def Ratio.__rmul__(other, /)
func (r *Ratio) rMul(t *object.Thread, v object.Value) (object.Value, error) {
	return r.apply(t, object.Mul, "mul", v, true)
}

//py:def Ratio.__truediv__(other, /)
func (r *Ratio) trueDiv(t *object.Thread, v object.Value) (object.Value, error) {
	return r.apply(t, object.TrueDiv, "truediv", v, false)
}

//py:def Ratio.__rtruediv__(other, /)
func (r *Ratio) rTrueDiv(t *object.Thread, v object.Value) (object.Value, error) {
	return r.apply(t, object.TrueDiv, "truediv", v, true)
}

//py:def Ratio.__floordiv__(other, /)
func (r *Ratio) floorDiv(t *object.Thread, v object.Value) (object.Value, error) {
	return r.apply(t, object.FloorDiv, "floordiv", v, false)
}

//py:def Ratio.__rfloordiv__(other, /)
func (r *Ratio) rFloorDiv(t *object.Thread, v object.Value) (object.Value, error) {
	return r.apply(t, object.FloorDiv, "floordiv", v, true)
}

//py:def Ratio.__mod__(other, /)
func (r *Ratio) mod(t *object.Thread, v object.Value) (object.Value, error) {
	return r.apply(t, object.Mod, "mod", v, false)
}

//py:def Ratio.__rmod__(other, /)
func (r *Ratio) rMod(t *object.Thread, v object.Value) (object.Value, error) {
	return r.apply(t, object.Mod, "mod", v, true)
}

//py:def Ratio.__divmod__(other, /)
func (r *Ratio) divMod(t *object.Thread, v object.Value) (object.Value, error) {
	return r.apply(t, object.DivMod, "divmod", v, false)
}

//py:def Ratio.__rdivmod__(other, /)
func (r *Ratio) rDivMod(t *object.Thread, v object.Value) (object.Value, error) {
	return r.apply(t, object.DivMod, "divmod", v, true)
}

//py:def Ratio.__eq__(other, /)
func (r *Ratio) eq(t *object.Thread, v object.Value) (object.Value, error) {
	return r.compare(t, object.Eq, "eq", v)
}

//py:def Ratio.__lt__(other, /)
func (r *Ratio) lt(t *object.Thread, v object.Value) (object.Value, error) {
	return r.compare(t, object.Lt, "lt", v)
}

//py:def Ratio.__le__(other, /)
func (r *Ratio) le(t *object.Thread, v object.Value) (object.Value, error) {
	return r.compare(t, object.Le, "le", v)
}

//py:def Ratio.__gt__(other, /)
func (r *Ratio) gt(t *object.Thread, v object.Value) (object.Value, error) {
	return r.compare(t, object.Gt, "gt", v)
}

//py:def Ratio.__ge__(other, /)
func (r *Ratio) ge(t *object.Thread, v object.Value) (object.Value, error) {
	return r.compare(t, object.Ge, "ge", v)
}
