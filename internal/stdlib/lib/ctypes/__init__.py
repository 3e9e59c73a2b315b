"""C's data types, laid out in bytes. pitu loads no C libraries, and so has no pointers to follow or functions to call."""

from __future__ import annotations

from _struct import calcsize as _calcsize
from _struct import pack_into as _pack_into
from _struct import unpack_from as _unpack_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__version__ = "1.1.0"
RTLD_LOCAL = DEFAULT_MODE = 0
RTLD_GLOBAL = 0x100


class ArgumentError(Exception):
    """A C function cannot take an argument."""


class _DataType(type):
    """The class of C types, which works out their size and alignment."""

    _size_: int
    _alignment_: int

    def __init__(cls: Any, *args: Any) -> None:
        super().__init__(*args)
        cls._lay_out()

    def __setattr__(cls: Any, name: str, value: object) -> None:
        super().__setattr__(name, value)
        if name == "_fields_":
            cls._lay_out()

    def __mul__(cls, length: int) -> Any:
        if length < 0:
            raise ValueError(f"Array length must be >= 0, not {length}")
        if (cls, length) not in _arrays:
            _arrays[cls, length] = _DataType(f"{cls.__name__}_Array_{length}", (Array,), {"_type_": cls, "_length_": length})
        return _arrays[cls, length]

    __rmul__ = __mul__

    def from_buffer(cls: Any, source: Any, offset: int = 0) -> Any:
        """Return an instance that shares the memory of a writable buffer."""
        view = memoryview(source).cast("B")
        if view.readonly:
            raise TypeError("underlying buffer is not writable")
        if offset < 0:
            raise ValueError("offset cannot be negative")
        if len(view) < offset + cls._size_:
            raise ValueError(f"Buffer size too small ({len(view)} instead of at least {offset + cls._size_} bytes)")
        return cls._over(view[offset : offset + cls._size_])

    def from_buffer_copy(cls, source: Any, offset: int = 0) -> Any:
        """Return an instance with a copy of a buffer's bytes."""
        return cls.from_buffer(bytearray(memoryview(source)), offset)


_arrays: dict[tuple[type, int], type] = {}


class _CData(metaclass=_DataType):
    """A value of a C type."""

    _size_, _alignment_ = 0, 1
    _memory: memoryview

    def __new__(cls, *args: object, **kwargs: object) -> Any:
        return cls._over(memoryview(bytearray(cls._size_)))

    @classmethod
    def _lay_out(cls) -> None:
        pass

    @classmethod
    def _over(cls, memory: memoryview) -> Any:
        self = object.__new__(cls)
        self._memory = memory
        return self

    @classmethod
    def _load(cls, memory: memoryview) -> Any:
        """Return what a field or an item of this type reads as."""
        return cls._over(memory)

    @classmethod
    def _store(cls, memory: memoryview, value: Any) -> None:
        if isinstance(value, tuple):
            value = cls(*value)
        if not isinstance(value, cls):
            raise TypeError(f"expected {cls.__name__} instance, got {type(value).__name__}")
        memory[:] = value._memory[: len(memory)]

    def __buffer__(self, flags: int) -> memoryview:
        return self._memory[:]

    def __reduce__(self) -> Any:
        return type(self).from_buffer_copy, (bytes(self._memory),)


class _SimpleCData(_CData):
    """A number or a character, whose format is that of the module struct."""

    _type_ = ""

    def __init__(self, *value: object) -> None:
        if value:
            self._store(self._memory, *value)

    @classmethod
    def _lay_out(cls) -> None:
        cls._size_ = cls._alignment_ = _calcsize(cls._type_.replace("u", "I"))

    @classmethod
    def _load(cls, memory: memoryview) -> Any:
        value = _unpack_from(cls._type_.replace("u", "I"), memory)[0]
        return chr(value) if cls._type_ == "u" else value or None if cls._type_ == "P" else value

    @classmethod
    def _store(cls, memory: memoryview, value: Any) -> None:
        code = cls._type_
        if isinstance(value, cls):
            memory[:] = value._memory
        elif code == "c":
            character = bytes([value]) if isinstance(value, int) else value
            if not isinstance(character, (bytes, bytearray)) or len(character) != 1:
                raise TypeError("one character bytes, bytearray or integer expected")
            memory[:] = character
        elif code in "fd?":
            if code != "?" and isinstance(value, (str, bytes)):
                raise TypeError(f"must be real number, not {type(value).__name__}")
            _pack_into(code, memory, 0, value if code == "?" else float(value))
        else:  # what does not fit is cut off, as in C
            number = ord(value) if code == "u" else 0 if value is None and code == "P" else range(value).stop
            memory[:] = (number % 256 ** len(memory)).to_bytes(len(memory), "little")

    @property
    def value(self) -> Any:
        return self._load(self._memory)

    @value.setter
    def value(self, value: object) -> None:
        self._store(self._memory, value)

    def __bool__(self) -> bool:
        return any(self._memory)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.value!r})"


def _simple(name: str, code: str) -> Any:
    return _DataType(name, (_SimpleCData,), {"_type_": code, "__module__": __name__})


c_bool, c_char, c_wchar = _simple("c_bool", "?"), _simple("c_char", "c"), _simple("c_wchar", "u")
c_float, c_double, c_void_p = _simple("c_float", "f"), _simple("c_double", "d"), _simple("c_void_p", "P")
c_int8 = c_byte = _simple("c_byte", "b")
c_uint8 = c_ubyte = _simple("c_ubyte", "B")
c_int16 = c_short = _simple("c_short", "h")
c_uint16 = c_ushort = _simple("c_ushort", "H")
c_int32 = c_int = _simple("c_int", "i")
c_uint32 = c_uint = _simple("c_uint", "I")
c_int64 = c_longlong = c_ssize_t = c_time_t = c_long = _simple("c_long", "l")
c_uint64 = c_ulonglong = c_size_t = c_ulong = _simple("c_ulong", "L")


class Array(_CData):
    """So many values of one type. Multiplying a type makes such a class."""

    _type_: Any = _CData
    _length_ = 0

    def __init__(self, *items: object) -> None:
        for index, item in enumerate(items):
            self[index] = item

    @classmethod
    def _lay_out(cls) -> None:
        cls._size_, cls._alignment_ = cls._type_._size_ * cls._length_, cls._type_._alignment_

    @classmethod
    def _load(cls, memory: memoryview) -> Any:
        return cls._over(memory).value if cls._type_ in (c_char, c_wchar) else cls._over(memory)

    @classmethod
    def _store(cls, memory: memoryview, value: Any) -> None:
        if isinstance(value, (bytes, str)):
            cls._over(memory).value = value
        else:
            super()._store(memory, value)

    def __len__(self) -> int:
        return self._length_

    def _item(self, index: int) -> memoryview:
        if not -self._length_ <= index < self._length_:
            raise IndexError("invalid index")
        return self._memory[index % self._length_ * self._type_._size_ :][: self._type_._size_]

    def __getitem__(self, index: Any) -> Any:
        if not isinstance(index, slice):
            return (self._type_._over if issubclass(self._type_, Array) else self._type_._load)(self._item(index))
        items = [self[i] for i in range(self._length_)[index]]
        return b"".join(items) if self._type_ is c_char else "".join(items) if self._type_ is c_wchar else items

    def __setitem__(self, index: Any, value: Any) -> None:
        if not isinstance(index, slice):
            self._type_._store(self._item(index), value)
        elif len(value) != len(indexes := range(self._length_)[index]):
            raise ValueError("Can only assign sequence of same size")
        else:
            for i, item in zip(indexes, value, strict=True):
                self[i] = item

    @property
    def raw(self) -> bytes:
        return bytes(self._memory)

    @raw.setter
    def raw(self, data: bytes) -> None:
        if len(data) > self._size_:
            raise ValueError("byte string too long")
        self._memory[: len(data)] = data

    @property
    def value(self) -> Any:
        if self._type_ not in (c_char, c_wchar):
            raise AttributeError("value")
        return self[:].partition(self._type_().value)[0]

    @value.setter
    def value(self, text: Any) -> None:
        if len(text) > self._length_:
            raise ValueError("string too long")
        text = (text + self._type_().value)[: self._length_]
        self[: len(text)] = text


class _Field:
    """A member of a structure or a union."""

    def __init__(self, kind: Any, offset: int) -> None:
        self._kind, self.offset, self.size = kind, offset, kind._size_

    def __get__(self, record: Any, owner: object = None) -> Any:
        return self if record is None else self._kind._load(record._memory[self.offset :][: self.size])

    def __set__(self, record: Any, value: object) -> None:
        self._kind._store(record._memory[self.offset :][: self.size], value)


class _Record(_CData):
    """Named members, which a subclass lists in _fields_."""

    _overlaps = False
    _names: tuple[str, ...] = ()

    def __init__(self, *values: object, **named: object) -> None:
        if len(values) > len(self._names):
            raise TypeError("too many initializers")
        for name, value in [*zip(self._names, values, strict=False), *named.items()]:
            setattr(self, name, value)

    @classmethod
    def _lay_out(cls) -> None:
        end = cls._size_
        for name, kind, *bits in vars(cls).get("_fields_", ()):
            if bits:
                raise NotImplementedError("pitu's ctypes has no bit fields")
            align = min(kind._alignment_, getattr(cls, "_pack_", 0) or kind._alignment_)
            offset = 0 if cls._overlaps else end + -end % align
            setattr(cls, name, _Field(kind, offset))
            end, cls._alignment_, cls._names = max(end, offset + kind._size_), max(cls._alignment_, align), (*cls._names, name)
        cls._size_ = end + -end % cls._alignment_


class Structure(_Record):
    """Members that lie one after another."""


class Union(_Record):
    """Members that share their memory."""

    _overlaps = True


LittleEndianStructure, LittleEndianUnion = Structure, Union


def _c_type(thing: Any) -> Any:
    if not isinstance(thing, (_CData, _DataType)):
        raise TypeError("this type has no size")
    return thing


def sizeof(thing: object, /) -> int:
    """Return how many bytes a C type or its instance takes."""
    return int(_c_type(thing)._size_)


def alignment(thing: object, /) -> int:
    """Return the number of which the address of a C type's instance is a multiple."""
    return int(_c_type(thing)._alignment_)


def _text_buffer(kind: Any, initial: Any, size: int | None) -> Any:
    if isinstance(initial, int):
        return (kind * initial)()
    buffer = (kind * (len(initial) + 1 if size is None else size))()
    buffer.value = initial
    return buffer


def create_string_buffer(init: bytes | int, size: int | None = None) -> Any:
    """Return an array of c_char, given its contents or its length."""
    return _text_buffer(c_char, init, size)


def create_unicode_buffer(init: str | int, size: int | None = None) -> Any:
    """Return an array of c_wchar, given its contents or its length."""
    return _text_buffer(c_wchar, init, size)


def addressof(thing: Any, /) -> Any:
    """Return what stands for an instance's address in memset: its memory, as there are no pointers."""
    return thing._memory


def memset(address: Any, byte: int, count: int, /) -> None:
    """Fill the start of an instance."""
    memoryview(address)[:count] = bytes([byte % 256]) * count


class CDLL:
    """A C library, which cannot be loaded."""

    def __init__(self, name: object, *args: object, **kwargs: object) -> None:
        raise OSError(f"{name}: pitu runs pure-Python packages only, and loads no C library")


class LibraryLoader:
    """Loads libraries by name."""

    def __init__(self, kind: Any) -> None:
        self.LoadLibrary = kind


cdll = LibraryLoader(CDLL)
