package datetime

import (
	"strings"
	"time"

	"github.com/pitu/pitu/internal/civil"
	"github.com/pitu/pitu/internal/modules/timemod"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/strftime"
)

// partsOf returns the day and the clock of a date, a time or a datetime.
func partsOf(v object.Value) (day, clock) {
	if dt, ok := object.As[DateTime](v, DateTimeType); ok {
		return dt.day, dt.clock
	} else if d, ok := object.As[Date](v, DateType); ok {
		return d.day, clock{}
	}
	return day{1900, 1, 1}, object.Cast[Time](v).clock
}

func fieldsOf(d day, c clock) strftime.Fields {
	return strftime.Fields{
		Year: int(d.year), Month: int(d.month), Day: int(d.day), Hour: int(c.hour), Minute: int(c.minute), Second: int(c.second),
		Weekday: time.Weekday(d.ordinal() % 7), YearDay: d.yearDay(),
	}
}

// ownDirective returns the text for %f, %z, %:z or %Z, which C's strftime cannot know.
func ownDirective(t *object.Thread, self object.Value, c clock, directive string) (string, error) {
	switch {
	case directive == "f":
		return string(civil.AppendMicros(make([]byte, 0, 8), int(c.micro))[1:]), nil
	case c.zone == nil:
		return "", nil
	case directive == "Z":
		name, err := tzName(t, self)
		if err != nil || name.IsNone() {
			return "", err
		}
		// The name may be of a subclass of str, whose replace is honoured.
		if name, err = t.CallMethod(name, t.Intern("replace"), t.Intern("%").Value(), t.Intern("%%").Value()); err != nil {
			return "", err
		} else if s, ok := object.AsStr(name); ok {
			return t.TextOrBytes(s.Value()) // which refuses surrogates
		}
		return "", t.Raise(object.TypeError, "tzname.replace() did not return a string")
	}
	offset, err := utcOffset(t, self)
	if offset == nil {
		return "", err
	}
	return string(civil.AppendOffset(nil, offset.short(), directive[:len(directive)-1])), nil
}

// formatBy returns the value as text, by a format such as '%Y-%m-%d'.
//
//py:def date,time.strftime(format)
func formatBy(t *object.Thread, self object.Value, format string) (*object.Str, error) {
	d, c := partsOf(self)
	var expanded []byte
	done := 0
	for i := 0; i+1 < len(format); i++ {
		if format[i] != '%' {
			continue
		}
		i++
		directive := format[i : i+1]
		if strings.HasPrefix(format[i:], ":z") {
			directive = ":z"
		} else if directive != "f" && directive != "z" && directive != "Z" {
			continue
		}
		text, err := ownDirective(t, self, c, directive)
		if err == nil {
			err = t.Reserve(len(text), 1)
		}
		if err != nil {
			return nil, err
		}
		expanded, done = append(append(expanded, format[done:i-1]...), text...), i+len(directive)
	}
	if done > 0 {
		format = string(append(expanded, format[done:]...))
	}
	f := fieldsOf(d, c)
	return timemod.Format(t, format, &f)
}

var nameStrftime = object.Name("strftime")

//py:def date,time.__format__(format_spec, /)
func formatSpec(t *object.Thread, self object.Value, spec *object.Str) (object.Value, error) {
	if spec.String() != "" {
		return t.CallMethod(self, nameStrftime, spec.Value())
	}
	s, err := t.Str(self)
	return object.OrNone(s), err
}

// ctime returns the value as 'Sat Jan  2 15:04:05 2027'.
//
//py:def date,datetime.ctime()
func ctime(t *object.Thread, self object.Value) (*object.Str, error) {
	f := fieldsOf(partsOf(self))
	return timemod.Format(t, "%a %b %e %H:%M:%S %04Y", &f)
}

func structTime(t *object.Thread, d day, c clock, isDST int) object.Value {
	f := fieldsOf(d, c)
	return timemod.StructTime(t, [9]int{f.Year, f.Month, f.Day, f.Hour, f.Minute, f.Second, civil.Weekday(d.ordinal()), f.YearDay, isDST}, object.None, object.None)
}

// timeTuple returns the value as a time.struct_time.
//
//py:def date,datetime.timetuple()
func timeTuple(t *object.Thread, self object.Value) (object.Value, error) {
	d, c := partsOf(self)
	saving, err := c.zone.ask(t, nameDST, self)
	if saving == nil {
		return structTime(t, d, c, -1), err
	}
	return structTime(t, d, c, int(object.Bool(saving.isNonzero()).Int())), err
}

// utcTimeTuple returns the same moment in UTC as a time.struct_time.
//
//py:def datetime.utctimetuple()
func (dt *DateTime) utcTimeTuple(t *object.Thread) (object.Value, error) {
	offset, err := utcOffset(t, dt.Value())
	if offset == nil {
		return structTime(t, dt.day, dt.clock, 0), err
	}
	days, micros := civil.Split(dt.micros()-offset.short(), dayMicros)
	d, err := shiftedDay(t, dt.day, days)
	return structTime(t, d, clockAt(micros, nil), 0), err
}
