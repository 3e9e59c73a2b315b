package object

// BoxedFloat is a NaN with an identity of its own, or an instance of a subclass of float.
//
//py:type FloatType float subclass kind=KindFloat matchself
type BoxedFloat struct {
	Header
	F float64
}

var boxedFloatShape = Shape{Type: &floatTypeData, Kind: KindFloat, Stamp: FirstHeapStamp - 2}

// NewFloat is Float, but boxes a NaN, so that containers can tell it from another.
func (t *Thread) NewFloat(f float64) Value {
	if f == f {
		return Float(f)
	}
	t.Charge(16)
	return (&BoxedFloat{Header{&boxedFloatShape}, f}).Value()
}

// AsFloat reads a float, boxed or not, or an instance of a subclass.
func AsFloat(v Value) (float64, bool) {
	if v.IsFloat() {
		return v.Float(), true
	}
	if b, ok := asKind[BoxedFloat](v, KindFloat); ok {
		return b.F, true
	}
	return 0, false
}
