package strftime

import (
	"testing"
	"time"
)

// The expected texts are those of CPython on glibc.
func TestAppend(t *testing.T) {
	for _, c := range []struct {
		when         int64
		format, want string
	}{
		{1609646706, "%a %A %b %B %c %C %d %D %e %F", "Sun Sunday Jan January Sun Jan  3 04:05:06 2021 20 03 01/03/21  3 2021-01-03"},
		{1609646706, "%g %G %H %I %j %k %l %m %M %p %P %r %R", "20 2020 04 04 003  4  4 01 05 AM am 04:05:06 AM 04:05"},
		{1609646706, "%S %T %u %U %V %w %W %y %Y %z %%", "06 04:05:06 7 01 53 0 00 21 2021 +0000 %"},
		{1609646706, "%-d %_m %05e %^a %#p %10B %Ey %Q %", "3  1 00003 SUN am    January 21 %Q %"},
		{1735563845, "%a %A %b %B %c %C %d %D %e %F", "Mon Monday Dec December Mon Dec 30 13:04:05 2024 20 30 12/30/24 30 2024-12-30"},
		{1735563845, "%g %G %H %I %j %k %l %m %M %p %P %r %R", "25 2025 13 01 365 13  1 12 04 PM pm 01:04:05 PM 13:04"},
		{1735563845, "%S %T %u %U %V %w %W %y %Y %z %%", "05 13:04:05 1 52 01 1 53 24 2024 +0000 %"},
		{1735563845, "%-d %_m %05e %^a %#p %10B %Ey %Q %", "30 12 00030 MON pm   December 24 %Q %"},
		{-50000000000, "%a %A %b %B %c %C %d %D %e %F", "Thu Thursday Jul July Thu Jul 25 07:06:40 385 3 25 07/25/85 25 385-07-25"},
		{-50000000000, "%g %G %H %I %j %k %l %m %M %p %P %r %R", "85 385 07 07 206  7  7 07 06 AM am 07:06:40 AM 07:06"},
		{-50000000000, "%S %T %u %U %V %w %W %y %Y %z %%", "40 07:06:40 4 29 30 4 29 85 385 +0000 %"},
		{-50000000000, "%-d %_m %05e %^a %#p %10B %Ey %Q %", "25  7 00025 THU am       July 85 %Q %"},
	} {
		f := FieldsOf(time.Unix(c.when, 0).UTC())
		if got := string(Append(nil, c.format, &f)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.format, got, c.want)
		}
	}
}
