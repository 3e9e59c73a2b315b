"""Exporters that register themselves."""
import abc, datetime, decimal, functools
from typing import ClassVar, Protocol, TypedDict, runtime_checkable

class Sale(TypedDict, total=False):
    day: datetime.date
    amount: decimal.Decimal

@runtime_checkable
class Closable(Protocol):
    def close(self) -> None: ...

class Exporter[T](abc.ABC):
    known: ClassVar[dict] = {}

    def __init_subclass__(cls, suffix, **options):
        super().__init_subclass__(**options)
        cls.known[suffix] = cls

    @abc.abstractmethod
    def export(self, row: T) -> str: ...

    @functools.singledispatchmethod
    def cell(self, value):
        return str(value)

    @cell.register
    def _(self, value: datetime.date):
        return value.strftime("%d.%m.%y")

class Tabs(Exporter[Sale], suffix="tsv"):
    def export(self, row):
        return "\t".join(map(self.cell, row.values()))

    def close(self): pass

class Unfinished(Exporter, suffix="xml"): pass

for suffix, kind in Exporter.known.items():
    try:
        print(suffix, kind().export(Sale(day=datetime.date(2024, 5, 6), amount=decimal.Decimal("9.50"))), isinstance(kind(), Closable))
    except TypeError as error:
        print(error)
