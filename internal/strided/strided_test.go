package strided

import "testing"

func TestGeometry(t *testing.T) {
	data := []byte("abcdef")
	var table, row View
	table.Fill(nil, data, 1, 2, 3)
	row.Fill(nil, data, 1, 6)
	slice := func(v View, start, step, count int) View {
		v.Narrow(nil, start, step, count)
		return v
	}
	for i, c := range []struct {
		view View
		want string
	}{
		{table.At(1), "def"},
		{table.Transposed(), "adbecf"},
		{slice(table, 1, -1, 2), "defabc"},
		{slice(row, 5, -2, 3), "fdb"},
		{slice(row, -1, -1, 0), ""},
	} {
		if got := string(c.view.Gather()); got != c.want {
			t.Errorf("case %d: got %q, want %q", i, got, c.want)
		}
	}
	if slice(row, 5, -1, 6).CopyFrom(row); string(data) != "fedcba" {
		t.Errorf("an overlapping copy gives %q", data)
	}
}
