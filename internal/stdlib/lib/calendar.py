"""Calendars as lists, text and HTML. Weekdays count from Monday as 0."""

import datetime
from enum import IntEnum, global_enum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

_MONTHS = "JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER".split()
_DAYS = "MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY SUNDAY".split()
__all__ = [
    "Calendar", "TextCalendar", "HTMLCalendar", "LocaleTextCalendar", "LocaleHTMLCalendar", "Day", "Month",
    "IllegalMonthError", "IllegalWeekdayError", "calendar", "prcal", "month", "prmonth", "monthcalendar", "weekheader",
    "firstweekday", "setfirstweekday", "isleap", "leapdays", "monthrange", "weekday", "timegm", "day_name", "day_abbr",
    "month_name", "month_abbr",
]  # fmt: skip
__all__ += _MONTHS + _DAYS

Month: Any = global_enum(IntEnum("Month", _MONTHS, module=__name__))  # type: ignore[type-var]
Day: Any = global_enum(IntEnum("Day", _DAYS, module=__name__, start=0))  # type: ignore[type-var]
_WEEK = tuple(Day)

error, EPOCH = ValueError, 1970
mdays = [0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]


def __getattr__(name: str) -> int:
    if name not in ("January", "February"):
        raise AttributeError(f"module 'calendar' has no attribute {name!r}")
    import warnings

    warnings.warn(f"The '{name}' attribute is deprecated, use '{name.upper()}' instead", DeprecationWarning, 2)
    return _MONTHS.index(name.upper()) + 1


class IllegalMonthError(ValueError, IndexError):
    """A month is not from 1 to 12."""

    def __init__(self, month: Any) -> None:
        self.month = month

    def __str__(self) -> str:
        return f"bad month number {self.month!r}; must be 1-12"


class IllegalWeekdayError(ValueError):
    """A weekday is not from 0 to 6."""

    def __init__(self, weekday: Any) -> None:
        self.weekday = weekday

    def __str__(self) -> str:
        return f"bad weekday number {self.weekday!r}; must be 0 (Monday) to 6 (Sunday)"


class _Names:
    """A sequence that cannot be changed, and whose slices are lists. The only locale is "C"."""

    def __init__(self, names: list[str], size: int | None = None) -> None:
        self._names = [name.title()[:size] for name in names]

    def __len__(self) -> int:
        return len(self._names)

    def __getitem__(self, i: Any) -> Any:
        return self._names[i]


day_name, day_abbr = _Names(_DAYS), _Names(_DAYS, 3)
month_name, month_abbr = _Names(["", *_MONTHS]), _Names(["", *_MONTHS], 3)


def isleap(year: int) -> bool:
    """Tell whether February has 29 days."""
    return year % (4 if year % 100 else 400) == 0


def leapdays(y1: int, y2: int) -> int:
    """Count the leap years in range(y1, y2)."""
    first, last = (year // 4 - year // 100 + year // 400 for year in (y1 - 1, y2 - 1))
    return last - first


def weekday(year: int, month: int, day: int) -> Any:
    """Return the Day of a date, in any year."""
    return _WEEK[datetime.date(400 + year % 400, month, day).weekday()]


def _monthlen(year: int, month: int) -> int:
    return 29 if month == 2 and isleap(year) else mdays[month]


def monthrange(year: int, month: int) -> tuple[Any, int]:
    """Return the weekday on which a month starts, and how many days it has."""
    if month < 1 or month > 12:
        raise IllegalMonthError(month)
    return weekday(year, month, 1), _monthlen(year, month)


def _prevmonth(year: int, month: int) -> tuple[int, int]:
    return year - (month == 1), (month - 2) % 12 + 1


def _nextmonth(year: int, month: int) -> tuple[int, int]:
    return year + (month == 12), month % 12 + 1


def timegm(tuple: Any) -> int:
    """Return the seconds since 1970 of a time in UTC. This is the inverse of time.gmtime."""
    year, month, day, hour, minute, second = tuple[:6]
    return (datetime.date(year, month, 1).toordinal() + day - 719164) * 86400 + hour * 3600 + minute * 60 + second


_CELLS = [0] * 7 + [*range(1, 32)]  # a week of blanks, and then the days


def _rows(items: Iterable[Any], size: int) -> list[list[Any]]:
    items = list(items)
    return [items[start : start + size] for start in range(0, len(items), size)]


class Calendar:
    """Lists the days of months in whole weeks, which start on firstweekday."""

    def __init__(self, firstweekday: int = 0) -> None:
        self.firstweekday = firstweekday

    def getfirstweekday(self) -> int:
        """Return the day on which weeks start."""
        return self._firstweekday % 7

    def setfirstweekday(self, firstweekday: int) -> None:
        """Choose the day on which weeks start."""
        self._firstweekday = firstweekday

    firstweekday: Any = property(getfirstweekday, setfirstweekday)

    def iterweekdays(self) -> Iterator[int]:
        """Give the weekdays in the order of a week."""
        return ((self.firstweekday + i) % 7 for i in range(7))

    def _padding(self, year: int, month: int) -> tuple[int, int, int]:
        """Count the days before a month, in it, and after it."""
        first, size = monthrange(year, month)
        before = (first - self.firstweekday) % 7
        return before, size, -(before + size) % 7

    def itermonthdays(self, year: int, month: int) -> Iterator[int]:
        """Give the numbers of the days, with 0 for those of other months."""
        before, size, after = self._padding(year, month)
        return iter(_CELLS[7 - before : 7 + size] + _CELLS[:after])

    def itermonthdays2(self, year: int, month: int) -> Iterator[tuple[int, int]]:
        """Like itermonthdays, each with its weekday."""
        yield from zip(self.itermonthdays(year, month), [*self.iterweekdays()] * 6, strict=False)

    def itermonthdays3(self, year: int, month: int) -> Iterator[tuple[int, int, int]]:
        """Give the year, the month and the day."""
        before, size, after = self._padding(year, month)
        last = _monthlen(*(earlier := _prevmonth(year, month)))
        spans = (earlier, last - before, last), ((year, month), 0, size), (_nextmonth(year, month), 0, after)
        yield from [(y, m, day + 1) for (y, m), start, stop in spans for day in range(start, stop)]

    def itermonthdays4(self, year: int, month: int) -> Iterator[tuple[int, ...]]:
        """Like itermonthdays3, each with its weekday."""
        for date, day in zip(self.itermonthdays3(year, month), [*self.iterweekdays()] * 6, strict=False):
            yield *date, day

    def itermonthdates(self, year: int, month: int) -> Iterator[datetime.date]:
        """Give the dates."""
        return (datetime.date(*date) for date in self.itermonthdays3(year, month))

    def monthdatescalendar(self, year: int, month: int) -> list[list[Any]]:
        """List the weeks of itermonthdates."""
        return _rows(self.itermonthdates(year, month), 7)

    def monthdays2calendar(self, year: int, month: int) -> list[list[Any]]:
        """List the weeks of itermonthdays2."""
        return _rows(self.itermonthdays2(year, month), 7)

    def monthdayscalendar(self, year: int, month: int) -> list[list[Any]]:
        """List the weeks of itermonthdays."""
        return _rows(self.itermonthdays(year, month), 7)

    def yeardatescalendar(self, year: int, width: int = 3) -> list[list[Any]]:
        """List rows of so many months, each as monthdatescalendar gives it."""
        return _rows((self.monthdatescalendar(year, month) for month in Month), width)

    def yeardays2calendar(self, year: int, width: int = 3) -> list[list[Any]]:
        """List rows of so many months, each as monthdays2calendar gives it."""
        return _rows((self.monthdays2calendar(year, month) for month in Month), width)

    def yeardayscalendar(self, year: int, width: int = 3) -> list[list[Any]]:
        """List rows of so many months, each as monthdayscalendar gives it."""
        return _rows((self.monthdayscalendar(year, month) for month in Month), width)


def formatstring(cols: Iterable[str], colwidth: int = 20, spacing: int = 6) -> str:
    """Centre some strings in columns."""
    return (" " * spacing).join([text.center(colwidth) for text in cols])


def format(cols: Iterable[str], colwidth: int = 20, spacing: int = 6) -> None:
    """Print what formatstring returns."""
    print(formatstring(cols, colwidth, spacing))


def _title(year: int, month: int, with_year: bool) -> str:
    return f"{month_name[month]} {year}" if with_year else month_name[month]


def _page(lines: Iterable[str], height: int) -> str:
    return "".join([line.rstrip() + "\n" * max(height, 1) for line in lines])


class TextCalendar(Calendar):
    """Writes calendars as plain text. w is the width of a day, l the lines for a week, and c the gap between months."""

    def formatday(self, day: int, weekday: int, width: int) -> str:
        """Return the cell of a day."""
        return (f"{day:2d}" if day else "").center(width)

    def formatweek(self, theweek: Any, width: int) -> str:
        """Return the line of a week."""
        return " ".join([self.formatday(day, weekday, width) for day, weekday in theweek])

    def formatweekday(self, day: int, width: int) -> str:
        """Return the heading of a weekday."""
        return (day_name if width > 8 else day_abbr)[day][:width].center(width)

    def formatweekheader(self, width: int) -> str:
        """Return the headings of a week."""
        return " ".join([self.formatweekday(day, width) for day in self.iterweekdays()])

    def formatmonthname(self, theyear: int, themonth: int, width: int, withyear: bool = True) -> str:
        """Return the heading of a month."""
        return _title(theyear, themonth, withyear).center(width)

    def formatmonth(self, theyear: int, themonth: int, w: int = 0, l: int = 0) -> str:  # noqa: E741
        """Return the calendar of a month."""
        w = max(w, 2)
        weeks = [self.formatweek(week, w) for week in self.monthdays2calendar(theyear, themonth)]
        return _page([self.formatmonthname(theyear, themonth, 7 * w + 6), self.formatweekheader(w), *weeks], l)

    def formatyear(self, theyear: int, w: int = 2, l: int = 1, c: int = 6, m: int = 3) -> str:  # noqa: E741
        """Return the calendar of a year, with m months side by side."""
        w, c = max(w, 2), max(c, 2)
        column = 7 * w + 6
        lines = [repr(theyear).center((column + c) * m - c)]
        for numbers, months in zip(_rows(range(1, 13), m), self.yeardays2calendar(theyear, m), strict=True):
            height = max(map(len, months))
            blocks = [
                ["", self.formatmonthname(theyear, number, column, withyear=False), self.formatweekheader(w)]
                + [self.formatweek(week, w) for week in weeks]
                + [""] * (height - len(weeks))
                for number, weeks in zip(numbers, months, strict=True)
            ]
            lines += [formatstring(cells, column, c) for cells in zip(*blocks, strict=True)]
        return _page(lines, l)

    def prweek(self, theweek: Any, width: int) -> None:
        """Print what formatweek returns."""
        print(end=self.formatweek(theweek, width))

    def prmonth(self, theyear: int, themonth: int, w: int = 0, l: int = 0) -> None:  # noqa: E741
        """Print what formatmonth returns."""
        print(end=self.formatmonth(theyear, themonth, w, l))

    def pryear(self, theyear: int, w: int = 0, l: int = 0, c: int = 6, m: int = 3) -> None:  # noqa: E741
        """Print what formatyear returns."""
        print(end=self.formatyear(theyear, w, l, c, m))


def _table(css_class: str) -> str:
    return f'<table border="0" cellpadding="0" cellspacing="0" class="{css_class}">\n'


def _heading(span: int, css_class: str, text: Any) -> str:
    return f'<tr><th colspan="{span}" class="{css_class}">{text}</th></tr>'


class HTMLCalendar(Calendar):
    """Writes calendars as HTML tables, whose CSS classes are the attributes."""

    cssclasses = cssclasses_weekday_head = [name[:3].lower() for name in _DAYS]
    cssclass_month = cssclass_month_head = "month"
    cssclass_year = cssclass_year_head = "year"
    cssclass_noday = "noday"

    def formatday(self, day: int, weekday: int) -> str:
        """Return the cell of a day."""
        return f'<td class="{self.cssclasses[weekday] if day else self.cssclass_noday}">{day or "&nbsp;"}</td>'

    def formatweek(self, theweek: Any) -> str:
        """Return the row of a week."""
        return f"<tr>{''.join([self.formatday(*day) for day in theweek])}</tr>"

    def formatweekday(self, day: int) -> str:
        """Return the heading of a weekday."""
        return f'<th class="{self.cssclasses_weekday_head[day]}">{day_abbr[day]}</th>'

    def formatweekheader(self) -> str:
        """Return the headings of a week."""
        return f"<tr>{''.join(map(self.formatweekday, self.iterweekdays()))}</tr>"

    def formatmonthname(self, theyear: int, themonth: int, withyear: bool = True) -> str:
        """Return the heading of a month."""
        return _heading(7, self.cssclass_month_head, _title(theyear, themonth, withyear))

    def formatmonth(self, theyear: int, themonth: int, withyear: bool = True) -> str:
        """Return the table of a month."""
        weeks = map(self.formatweek, self.monthdays2calendar(theyear, themonth))
        rows = self.formatmonthname(theyear, themonth, withyear=withyear), self.formatweekheader(), *weeks
        return _table(self.cssclass_month) + "\n".join(rows) + "\n</table>\n"

    def formatyear(self, theyear: int, width: int = 3) -> str:
        """Return the table of a year, with so many months side by side."""
        width = max(width, 1)
        cells = (f"<td>{self.formatmonth(theyear, month, withyear=False)}</td>" for month in range(1, 13))
        body = "".join(f"<tr>{''.join(row)}</tr>" for row in _rows(cells, width))
        return f"{_table(self.cssclass_year)}{_heading(width, self.cssclass_year_head, theyear)}{body}</table>"

    def formatyearpage(self, theyear: int, width: int = 3, css: Any = "calendar.css", encoding: Any = None) -> bytes:
        """Return a whole page for a year."""
        encoding = encoding or "utf-8"
        link = "" if css is None else f'<link rel="stylesheet" type="text/css" href="{css}" />\n'
        return (
            f'<?xml version="1.0" encoding="{encoding}"?>\n<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" '
            '"http://www.w3.org/TR/xhtml1/DTD/xhtml1-strict.dtd">\n<html>\n<head>\n'
            f'<meta http-equiv="Content-Type" content="text/html; charset={encoding}" />\n{link}'
            f"<title>Calendar for {theyear}</title>\n</head>\n<body>\n{self.formatyear(theyear, width)}</body>\n</html>\n"
        ).encode(encoding, "xmlcharrefreplace")


class different_locale:
    """Changes the locale of times for the length of a with statement."""

    def __init__(self, locale: Any) -> None:
        self.locale = locale

    def __enter__(self) -> None:
        from _locale import LC_TIME, setlocale

        self.oldlocale = setlocale(LC_TIME, None)
        setlocale(LC_TIME, ".".join(filter(None, self.locale)) or "C" if type(self.locale) is tuple else self.locale)

    def __exit__(self, *args: Any) -> None:
        from _locale import LC_TIME, setlocale

        setlocale(LC_TIME, self.oldlocale)


class _InLocale:
    """Has a calendar write its names under a locale."""

    def __init__(self, firstweekday: int = 0, locale: Any = None) -> None:
        super().__init__(firstweekday)  # type: ignore[call-arg]
        self.locale = "C" if locale is None else locale

    def formatweekday(self, *args: Any, **kwargs: Any) -> str:
        with different_locale(self.locale):
            return super().formatweekday(*args, **kwargs)

    def formatmonthname(self, *args: Any, **kwargs: Any) -> str:
        with different_locale(self.locale):
            return super().formatmonthname(*args, **kwargs)


class LocaleTextCalendar(_InLocale, TextCalendar):
    """A TextCalendar with the names of a locale."""


class LocaleHTMLCalendar(_InLocale, HTMLCalendar):
    """An HTMLCalendar with the names of a locale."""


c = TextCalendar()
firstweekday, monthcalendar, weekheader = c.getfirstweekday, c.monthdayscalendar, c.formatweekheader
week, month, calendar = c.formatweek, c.formatmonth, c.formatyear
prweek, prmonth, prcal = c.prweek, c.prmonth, c.pryear


def setfirstweekday(firstweekday: int) -> None:
    """Choose the day on which weeks start, for the functions of this module."""
    if firstweekday < 0 or firstweekday > 6:
        raise IllegalWeekdayError(firstweekday)
    c.firstweekday = firstweekday


def main(args: Any = None) -> None:
    """Print a calendar, as the command line asks."""
    import argparse
    import sys

    parser = argparse.ArgumentParser("calendar.py", description="Print the calendar of a year or a month.")
    for flags, default, text in (
        ("-w --width", 2, "the width of a day"),
        ("-l --lines", 1, "the lines for a week"),
        ("-s --spacing", 6, "the gap between months"),
        ("-m --months", 3, "the months side by side"),
        ("-f --first-weekday", 0, "the day on which weeks start, from Monday as 0"),
    ):
        parser.add_argument(*flags.split(), type=int, default=default, help=text)
    parser.add_argument("-t", "--type", choices=["text", "html"], default="text", help="the format")
    parser.add_argument("-c", "--css", default="calendar.css", help="the style sheet of the HTML")
    parser.add_argument("-L", "--locale", help="the locale of the names")
    parser.add_argument("-e", "--encoding", help="the encoding of the output")
    parser.add_argument("year", nargs="?", type=int, default=datetime.date.today().year)
    parser.add_argument("month", nargs="?", type=int)
    o = parser.parse_args(args)
    if o.locale and not o.encoding:
        parser.error("if --locale is specified --encoding is required")
    settings = o.first_weekday, (o.locale, o.encoding) if o.locale else None
    if o.type == "html":
        if o.month is not None:
            parser.error("incorrect number of arguments")
        sys.stdout.buffer.write(LocaleHTMLCalendar(*settings).formatyearpage(o.year, css=o.css, encoding=o.encoding))
        return
    writer = LocaleTextCalendar(*settings)
    if o.month is None:
        text = writer.formatyear(o.year, o.width, o.lines, o.spacing, o.months)
    else:
        text = writer.formatmonth(o.year, o.month, o.width, o.lines)
    if o.encoding:
        sys.stdout.buffer.write(text.encode(o.encoding))
    else:
        sys.stdout.write(text)


if __name__ == "__main__":
    main()
