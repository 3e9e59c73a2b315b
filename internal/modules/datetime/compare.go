package datetime

import "github.com/pitu/pitu/internal/object"

func compare(t *object.Thread, op object.CompareOp, a, b object.Value) (object.Value, error) {
	switch {
	case a.IsInstance(DateTimeType):
		return object.Cast[DateTime](a).compare(t, op, b)
	case a.IsInstance(DateType):
		return object.Cast[Date](a).compare(op, b), nil
	case a.IsInstance(DeltaType):
		return object.Cast[Delta](a).compare(op, b), nil
	}
	return object.Cast[Time](a).compare(t, op, b)
}

//py:def date,datetime,time,timedelta.__eq__(other, /)
func eq(t *object.Thread, a, b object.Value) (object.Value, error) {
	return compare(t, object.Eq, a, b)
}

//py:def date,datetime,time,timedelta.__ne__(other, /)
func ne(t *object.Thread, a, b object.Value) (object.Value, error) {
	return compare(t, object.Ne, a, b)
}

//py:def date,datetime,time,timedelta.__lt__(other, /)
func lt(t *object.Thread, a, b object.Value) (object.Value, error) {
	return compare(t, object.Lt, a, b)
}

//py:def date,datetime,time,timedelta.__le__(other, /)
func le(t *object.Thread, a, b object.Value) (object.Value, error) {
	return compare(t, object.Le, a, b)
}

//py:def date,datetime,time,timedelta.__gt__(other, /)
func gt(t *object.Thread, a, b object.Value) (object.Value, error) {
	return compare(t, object.Gt, a, b)
}

//py:def date,datetime,time,timedelta.__ge__(other, /)
func ge(t *object.Thread, a, b object.Value) (object.Value, error) {
	return compare(t, object.Ge, a, b)
}

// RankOf implements [object.Ranker].
func (*Date) RankOf(v object.Value) (int64, bool) { return object.Cast[Date](v).rank(), true }

// RankOf implements [object.Ranker] for times in one zone, which compare by their clocks.
func (dt *DateTime) RankOf(v object.Value) (int64, bool) {
	other := object.Cast[DateTime](v)
	return other.rank()*dayMicros + other.micros(), other.zone == dt.zone
}

// compared gives a comparison's result from the order of its operands.
func compared(op object.CompareOp, order int) object.Value {
	return object.Bool(object.Ordered(op, order, 0))
}
