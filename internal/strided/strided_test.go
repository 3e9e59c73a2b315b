package strided

import "testing"

func TestGeometry(t *testing.T) {
	data := []byte("abcdef")
	table, row := New(nil, data, 1, 2, 3), New(nil, data, 1, 6)
	for i, c := range []struct {
		view View
		want string
	}{
		{table.At(1), "def"},
		{table.Transposed(), "adbecf"},
		{table.Slice(nil, 1, -1, 2), "defabc"},
		{row.Slice(nil, 5, -2, 3), "fdb"},
		{row.Slice(nil, -1, -1, 0), ""},
	} {
		if got := string(c.view.Gather()); got != c.want {
			t.Errorf("case %d: got %q, want %q", i, got, c.want)
		}
	}
	if row.Slice(nil, 5, -1, 6).CopyFrom(row); string(data) != "fedcba" {
		t.Errorf("an overlapping copy gives %q", data)
	}
}
