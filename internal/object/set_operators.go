package object

//py:def set,frozenset.__eq__(value, /)
func setEq(t *Thread, self, other Value) (Value, error) {
	return t.setCompare(Eq, self, other)
}

//py:def set,frozenset.__ne__(value, /)
func setNe(t *Thread, self, other Value) (Value, error) {
	return t.setCompare(Ne, self, other)
}

//py:def set,frozenset.__lt__(value, /)
func setLt(t *Thread, self, other Value) (Value, error) {
	return t.setCompare(Lt, self, other)
}

//py:def set,frozenset.__le__(value, /)
func setLe(t *Thread, self, other Value) (Value, error) {
	return t.setCompare(Le, self, other)
}

//py:def set,frozenset.__gt__(value, /)
func setGt(t *Thread, self, other Value) (Value, error) {
	return t.setCompare(Gt, self, other)
}

//py:def set,frozenset.__ge__(value, /)
func setGe(t *Thread, self, other Value) (Value, error) {
	return t.setCompare(Ge, self, other)
}

//py:def set,frozenset.__or__(value, /)
func setOr(t *Thread, self, other Value) (Value, error) { return t.setBinary(Or, self, other) }

//py:def set,frozenset.__ror__(value, /)
func setROr(t *Thread, self, other Value) (Value, error) { return t.setBinary(Or, other, self) }

//py:def set.__ior__(value, /)
func (s *Set) inPlaceOr(t *Thread, other Value) (Value, error) { return s.inPlace(t, Or, other) }

//py:def set,frozenset.__and__(value, /)
func setAnd(t *Thread, self, other Value) (Value, error) { return t.setBinary(And, self, other) }

//py:def set,frozenset.__rand__(value, /)
func setRAnd(t *Thread, self, other Value) (Value, error) { return t.setBinary(And, other, self) }

//py:def set.__iand__(value, /)
func (s *Set) inPlaceAnd(t *Thread, other Value) (Value, error) { return s.inPlace(t, And, other) }

//py:def set,frozenset.__sub__(value, /)
func setSub(t *Thread, self, other Value) (Value, error) { return t.setBinary(Sub, self, other) }

//py:def set,frozenset.__rsub__(value, /)
func setRSub(t *Thread, self, other Value) (Value, error) { return t.setBinary(Sub, other, self) }

//py:def set.__isub__(value, /)
func (s *Set) inPlaceSub(t *Thread, other Value) (Value, error) { return s.inPlace(t, Sub, other) }

//py:def set,frozenset.__xor__(value, /)
func setXor(t *Thread, self, other Value) (Value, error) { return t.setBinary(Xor, self, other) }

//py:def set,frozenset.__rxor__(value, /)
func setRXor(t *Thread, self, other Value) (Value, error) { return t.setBinary(Xor, other, self) }

//py:def set.__ixor__(value, /)
func (s *Set) inPlaceXor(t *Thread, other Value) (Value, error) { return s.inPlace(t, Xor, other) }
