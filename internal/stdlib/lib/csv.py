"""Read and write tables as comma-separated values."""
# The stubs of _csv know only the Lib's dialects.
# mypy: disable-error-code="arg-type"

from _csv import (
    QUOTE_ALL, QUOTE_MINIMAL, QUOTE_NONE, QUOTE_NONNUMERIC, QUOTE_NOTNULL, QUOTE_STRINGS, Error, _dict_to_row,
    _row_to_dict, field_size_limit, get_dialect, list_dialects, reader, register_dialect, unregister_dialect, writer,
)  # fmt: skip
from _csv import Dialect as _Dialect

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, Self

__all__ = [
    "QUOTE_MINIMAL", "QUOTE_ALL", "QUOTE_NONNUMERIC", "QUOTE_NONE", "QUOTE_STRINGS", "QUOTE_NOTNULL", "Error",
    "Dialect", "excel", "excel_tab", "field_size_limit", "reader", "writer", "register_dialect", "get_dialect",
    "list_dialects", "Sniffer", "unregister_dialect", "DictReader", "DictWriter", "unix_dialect",
]  # fmt: skip
__version__ = "1.0"


class Dialect:
    """The base of classes whose attributes describe a format."""

    _name, _valid = "", False
    delimiter = quotechar = escapechar = doublequote = skipinitialspace = lineterminator = quoting = None

    def __init__(self) -> None:
        self._valid = type(self) is not Dialect
        self._validate()

    def _validate(self) -> None:
        try:
            _Dialect(self)
        except TypeError as error:
            raise Error(str(error)) from None


class excel(Dialect):
    """The format of Excel's CSV files."""

    delimiter, quotechar, lineterminator = ",", '"', "\r\n"
    doublequote, skipinitialspace, quoting = True, False, QUOTE_MINIMAL


class excel_tab(excel):
    """The format of Excel's files with tabs."""

    delimiter = "\t"


class unix_dialect(Dialect):
    """A format with every field in quotes, and lines that end as on Unix."""

    delimiter, quotechar, lineterminator = ",", '"', "\n"
    doublequote, skipinitialspace, quoting = True, False, QUOTE_ALL


register_dialect("excel", excel)
register_dialect("excel-tab", excel_tab)
register_dialect("unix", unix_dialect)


def _reusable(names: Any) -> Any:
    return list(names) if names is not None and iter(names) is names else names


class DictReader:
    """Gives each row as a dict, whose keys are fieldnames or else the first row.

    Extra fields are listed under restkey, and missing ones are restval.
    """

    __class_getitem__ = classmethod(type(list[int]))

    def __init__(
        self, f: Iterable[str], fieldnames: Any = None, restkey: Any = None, restval: Any = None,
        dialect: Any = "excel", *args: Any, **kwds: Any,
    ) -> None:  # fmt: skip
        self._fieldnames, self.restkey, self.restval = _reusable(fieldnames), restkey, restval
        self.reader, self.dialect, self.line_num = reader(f, dialect, *args, **kwds), dialect, 0

    @property
    def fieldnames(self) -> Any:
        """The keys of the rows, or None for an empty file."""
        if self._fieldnames is None:
            self._fieldnames = next(self.reader, None)
        self.line_num = self.reader.line_num
        return self._fieldnames

    @fieldnames.setter
    def fieldnames(self, value: Any) -> None:
        self._fieldnames = value

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> dict[Any, Any]:
        names, rows = self.fieldnames, self.reader
        while not (row := next(rows)):
            pass
        self.line_num = rows.line_num
        return _row_to_dict(row, names, self.restkey, self.restval)


class DictWriter:
    """Writes dicts as rows in the order of fieldnames. extrasaction says whether other keys 'raise' or are 'ignore'd."""

    __class_getitem__ = classmethod(type(list[int]))

    def __init__(
        self, f: Any, fieldnames: Any, restval: Any = "", extrasaction: str = "raise", dialect: Any = "excel",
        *args: Any, **kwds: Any,
    ) -> None:  # fmt: skip
        self.fieldnames, self.restval, self.extrasaction = _reusable(fieldnames), restval, extrasaction.lower()
        if self.extrasaction not in ("raise", "ignore"):
            raise ValueError(f"extrasaction ({self.extrasaction}) must be 'raise' or 'ignore'")
        self.writer = writer(f, dialect, *args, **kwds)

    def _dict_to_list(self, rowdict: Any) -> list[Any]:
        if (row := _dict_to_row(rowdict, self.fieldnames, self.restval)) is not None:
            return row
        if self.extrasaction == "raise" and (strays := rowdict.keys() - self.fieldnames):
            raise ValueError("dict contains fields not in fieldnames: " + ", ".join(map(repr, strays)))
        return [rowdict.get(name, self.restval) for name in self.fieldnames]

    def writeheader(self) -> Any:
        """Write the names of the fields as a row."""
        return self.writerow({name: name for name in self.fieldnames})

    def writerow(self, rowdict: Any) -> Any:
        """Write one dict."""
        return self.writer.writerow(self._dict_to_list(rowdict))

    def writerows(self, rowdicts: Iterable[Any]) -> None:
        """Write each of some dicts."""
        self.writer.writerows(map(self._dict_to_list, rowdicts))


class Sniffer:
    """Guesses the format of a file from a sample."""

    def __init__(self) -> None:
        self.preferred = [",", "\t", ";", " ", ":"]

    def sniff(self, sample: str, delimiters: Any = None) -> type[Dialect]:
        """Return a Dialect for the sample. delimiters may list the characters to consider."""
        from _csv_sniffer import by_counts, by_quotes

        found = by_quotes(sample, delimiters)
        if not found.get("delimiter"):
            found |= by_counts(sample, delimiters, self.preferred)
        if not found.get("delimiter"):
            raise Error("Could not determine delimiter")
        usual = {"_name": "sniffed", "lineterminator": "\r\n", "quoting": QUOTE_MINIMAL, "quotechar": '"'}
        return type("dialect", (Dialect,), usual | {"doublequote": False} | found)

    def has_header(self, sample: str) -> bool:
        """Tell whether the first row of the sample looks unlike the others."""
        from _csv_sniffer import first_row_differs
        from _io import StringIO

        return first_row_differs(reader(StringIO(sample), self.sniff(sample)))
