"""The formatters of logging."""

import time
from typing import Any

__name__ = "logging"

BASIC_FORMAT = "%(levelname)s:%(name)s:%(message)s"


class _Pattern:
    """A class's regular expression, which is compiled when it is first used."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        import re

        return re.compile(self.text, re.IGNORECASE)


class PercentStyle:
    default_format = "%(message)s"
    asctime_format, asctime_search = "%(asctime)s", "%(asctime)"
    validation_pattern: Any = _Pattern(r"%\(\w+\)[-#0+ ]*(\d+|\*)?(\.(\d+|\*))?[acdefgiorsux%]")

    def __init__(self, fmt: Any, *, defaults: Any = None) -> None:
        self._fmt, self._defaults = fmt or self.default_format, defaults

    def usesTime(self) -> bool:
        return self.asctime_search in self._fmt

    def validate(self) -> None:
        """Raise ValueError if the format is not of this style."""
        if "%(message)s" not in self._fmt and not self.validation_pattern.search(self._fmt):
            raise ValueError(f"Invalid format '{self._fmt}' for '{self.default_format[0]}' style")

    def _fields(self, record: Any) -> Any:
        return self._defaults | record.__dict__ if self._defaults else record.__dict__

    def _format(self, record: Any) -> str:
        return self._fmt % self._fields(record)

    def format(self, record: Any) -> str:
        try:
            return self._format(record)
        except KeyError as missing:
            raise ValueError(f"Formatting field not found in record: {missing}")  # noqa: B904


class StrFormatStyle(PercentStyle):
    default_format = "{message}"
    asctime_format, asctime_search = "{asctime}", "{asctime"
    fmt_spec: Any = _Pattern(r"^(.?[<=>^])?[- +]?#?0?({\w+}|\d+)?[_,]?(\.({\w+}|\d+))?[b-gnosx%]?$")
    field_spec: Any = _Pattern(r"^\w+(\[[^]]+\]|\.\w+)*$")

    def _format(self, record: Any) -> str:
        return self._fmt.format_map(self._fields(record))

    def validate(self) -> None:
        from _string import formatter_parser

        try:
            fields = [part[1:] for part in formatter_parser(self._fmt)]
            for name, spec, conversion in fields:
                if name and not self.field_spec.match(name):
                    raise ValueError(f"invalid field name/expression: {name!r}")
                if conversion and conversion not in "ars":
                    raise ValueError(f"invalid conversion: {conversion!r}")
                if spec and not self.fmt_spec.match(spec):
                    raise ValueError(f"bad specifier: {spec!r}")
            if not any(name for name, *_ in fields):
                raise ValueError("no fields")
        except ValueError as fault:
            raise ValueError(f"invalid format: {fault}") from None


class StringTemplateStyle(PercentStyle):
    default_format = "${message}"
    asctime_format = asctime_search = "${asctime}"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        from string import Template

        super().__init__(*args, **kwargs)
        self._tpl = Template(self._fmt)

    def usesTime(self) -> bool:
        return "$asctime" in self._fmt or super().usesTime()

    def _format(self, record: Any) -> str:
        return self._tpl.substitute(self._fields(record))

    def validate(self) -> None:
        if not self._tpl.is_valid():
            raise ValueError("invalid format: bare '$' not allowed")
        if not self._tpl.get_identifiers():
            raise ValueError("invalid format: no fields")


_STYLES: Any = {
    "%": (PercentStyle, BASIC_FORMAT),
    "{": (StrFormatStyle, "{levelname}:{name}:{message}"),
    "$": (StringTemplateStyle, "${levelname}:${name}:${message}"),
}


class Formatter:
    """Turns a record into text, by a format that names the record's attributes."""

    converter: Any = time.localtime
    default_time_format, default_msec_format = "%Y-%m-%d %H:%M:%S", "%s,%03d"

    def __init__(
        self, fmt: Any = None, datefmt: Any = None, style: str = "%", validate: bool = True, *, defaults: Any = None
    ) -> None:
        if style not in _STYLES:
            raise ValueError(f"Style must be one of: {','.join(_STYLES)}")
        self._style = _STYLES[style][0](fmt, defaults=defaults)
        self._fmt, self.datefmt = self._style._fmt, datefmt
        if validate:
            self._style.validate()

    def usesTime(self) -> bool:
        """Report whether the format has asctime."""
        return self._style.usesTime()

    def formatTime(self, record: Any, datefmt: Any = None) -> str:
        """Return the text of when a record was made."""
        text = time.strftime(datefmt or self.default_time_format, self.converter(record.created))
        return text if datefmt or not self.default_msec_format else self.default_msec_format % (text, record.msecs)

    def formatException(self, ei: Any) -> str:
        """Return the text of what sys.exc_info() gave."""
        from traceback import format_exception

        return "".join(format_exception(ei[0], ei[1], ei[2])).removesuffix("\n")

    def formatStack(self, stack_info: str) -> str:
        """Return the text of a stack."""
        return stack_info

    def formatMessage(self, record: Any) -> str:
        """Return the format, filled in."""
        return self._style.format(record)

    def format(self, record: Any) -> str:
        """Return the whole text of a record, with its exception and its stack."""
        record.message = record.getMessage()
        if self.usesTime():
            record.asctime = self.formatTime(record, self.datefmt)
        text = self.formatMessage(record)
        if record.exc_info and not record.exc_text:
            record.exc_text = self.formatException(record.exc_info)
        if record.exc_text:
            text = text.removesuffix("\n") + "\n" + record.exc_text
        if record.stack_info:
            text = text.removesuffix("\n") + "\n" + self.formatStack(record.stack_info)
        return text


_defaultFormatter = Formatter()


class BufferingFormatter:
    """Turns a list of records into text."""

    def __init__(self, linefmt: Any = None) -> None:
        self.linefmt = linefmt or _defaultFormatter

    def formatHeader(self, records: Any) -> str:
        """Return what comes before the records."""
        return ""

    def formatFooter(self, records: Any) -> str:
        """Return what comes after the records."""
        return ""

    def format(self, records: Any) -> str:
        """Return the header, each record and the footer, or nothing if there are no records."""
        if not records:
            return ""
        return "".join([self.formatHeader(records), *map(self.linefmt.format, records), self.formatFooter(records)])
