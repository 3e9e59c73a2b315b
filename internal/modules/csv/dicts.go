package csv

import "github.com/pitu/pitu/internal/object"

// rowToDict pairs a row with the names of its fields, for DictReader.
//
//py:def _row_to_dict(row, fieldnames, restkey, restval, /)
func rowToDict(t *object.Thread, row *object.List, fieldNames, restKey, restValue object.Value) (*object.Dict, error) {
	names, err := itemsOf(t, fieldNames)
	if err != nil {
		return nil, err
	}
	d := t.NewDictSized(len(names.Items))
	for i := 0; i < len(names.Items) && err == nil; i++ {
		v := restValue
		if i < len(row.Items) {
			v = row.Items[i]
		}
		err = d.Set(t, names.Items[i], v)
	}
	if n := len(names.Items); n < len(row.Items) && err == nil {
		err = d.Set(t, restKey, row.GetSlice(t, n, len(row.Items)).Value())
	}
	return d, err
}

func itemsOf(t *object.Thread, v object.Value) (*object.List, error) {
	if v.IsExactList() || v.IsExactTuple() {
		return object.Cast[object.List](v), nil // a tuple has the same layout
	}
	items, err := t.Collect(v)
	return t.ListOf(items), err
}

// dictToRow lists the values of a dict by the names of the fields, for DictWriter. It
// returns None if it is given another mapping, or cannot rule out keys that are no field's.
//
//py:def _dict_to_row(rowdict, fieldnames, restval, /)
func dictToRow(t *object.Thread, v, fieldNames, restValue object.Value) (*object.List, error) {
	names, err := itemsOf(t, fieldNames)
	if err != nil || !v.IsExactDict() {
		return nil, err
	}
	d, row := object.Cast[object.Dict](v), t.NewList(names.Items...)
	// Rows most often have their keys in the order of the fields.
	key, value, next := d.Entry(0)
	for i, name := range row.Items {
		if !name.IsExactStr() {
			return nil, nil
		}
		if !key.IsNil() && key.IsExactStr() && object.Cast[object.Str](key).Equal(object.Cast[object.Str](name)) {
			row.Items[i] = value
			key, value, next = d.Entry(next)
		} else if row.Items[i] = d.GetStr(object.Cast[object.Str](name)); row.Items[i].IsNil() {
			row.Items[i] = restValue
		}
	}
	if !key.IsNil() {
		return nil, nil
	}
	return row, nil
}
