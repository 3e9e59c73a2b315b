"""Enumerations: classes whose instances are a fixed set of named values."""

from __future__ import annotations

import sys
from _lazy import defer as _defer
from _operator import and_, or_, xor
from _types import MappingProxyType
from types import DynamicClassAttribute
from typing import Any

__all__ = (
    "EnumType EnumMeta EnumDict Enum IntEnum StrEnum Flag IntFlag ReprEnum auto unique property verify member nonmember "
    "FlagBoundary STRICT CONFORM EJECT KEEP global_flag_repr global_enum_repr global_str global_enum EnumCheck "
    "CONTINUOUS NAMED_FLAGS UNIQUE pickle_by_global_name pickle_by_enum_name"
).split()

_defer(globals(), "_enum_checks", "verify EnumCheck CONTINUOUS NAMED_FLAGS UNIQUE _test_simple_enum")

_plain_property = property
# These are None while the classes of those names are being made.
Enum: Any = None
Flag: Any = None
ReprEnum: Any = None


class _Sentinel:
    def __init__(self, shown: str) -> None:
        self.shown = shown

    def __repr__(self) -> str:
        return self.shown


_auto_null: Any = _Sentinel("_auto_null")
_not_given: Any = _Sentinel("<not given>")


class auto:
    """Stands for the value that the class's _generate_next_value_ gives."""

    def __init__(self, value: Any = _auto_null) -> None:
        self.value = value

    def __repr__(self) -> str:
        return f"auto({self.value!r})"


class member:
    """Makes a member of what would not be one, such as a function."""

    def __init__(self, value: Any) -> None:
        self.value = value


class nonmember:
    """Keeps a value from becoming a member."""

    __init__ = member.__init__


def _is_descriptor(obj: Any) -> bool:
    if type(obj) in (int, str, tuple) or type(obj).__name__ == "partial" and type(obj).__module__ == "functools":
        return False
    return hasattr(obj, "__get__") or hasattr(obj, "__set__") or hasattr(obj, "__delete__")


def _is_dunder(name: str) -> bool:
    return len(name) > 4 and name[:2] == "__" == name[-2:] and name[2] != "_" != name[-3]


def _is_sunder(name: str) -> bool:
    return len(name) > 2 and name[0] == "_" == name[-1] and name[1] != "_" != name[-2]


def _is_private(cls_name: str, name: str) -> bool:
    rest = name.removeprefix(f"_{cls_name}__")
    return rest != name and rest != "" and not name.endswith("__")


def _split_names(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _is_single_bit(number: int) -> bool:
    return number != 0 and number & (number - 1) == 0


def _iter_bits_lsb(num: Any) -> Any:
    bits = num.value if isinstance(num, Enum) else num
    if bits < 0:
        raise ValueError(f"{num!r} is not a positive integer")
    yield from [1 << place for place in range(bits.bit_length()) if bits >> place & 1]


def show_flag_values(value: Any) -> list[int]:
    """Return the powers of two that make up a flag."""
    return list(_iter_bits_lsb(value))


def bin(num: Any, max_bits: Any = None) -> str:
    """Return a number in two's complement, with its sign bit set apart."""
    width = max(num.bit_length(), max_bits or 0, 1)
    return f"0b{int(num < 0)} {num % (1 << width):0{width}b}"


def _make_class_unpicklable(obj: Any) -> None:
    def refuse(self: Any, proto: int) -> Any:
        raise TypeError(f"{self!r} cannot be pickled")

    for name, value in ("__reduce_ex__", refuse), ("__module__", "<unknown>"):
        dict.__setitem__(obj, name, value) if isinstance(obj, dict) else setattr(obj, name, value)


class property(DynamicClassAttribute):
    """A property of members that leaves its name free, on the class, for a member."""

    member: Any = None
    _attr_type: Any = None  # how it stands in for what a base has under that name: "attr" or "desc"
    _cls_type: Any = None

    def __set_name__(self, ownerclass: type, name: str) -> None:
        self.name, self.clsname = name, ownerclass.__name__

    def __get__(self, instance: Any, ownerclass: Any = None) -> Any:
        if instance is None:
            if self.member is None:
                raise AttributeError(f"{ownerclass!r} has no attribute {self.name!r}")
            return self.member
        if self.fget is not None:
            return self.fget(instance)
        if self._attr_type is not None:
            return getattr(self._cls_type if self._attr_type == "attr" else instance._value_, self.name)
        if self.name not in ownerclass._member_map_:
            raise AttributeError(f"{ownerclass!r} has no attribute {self.name!r}")
        return ownerclass._member_map_[self.name]

    def __set__(self, instance: Any, value: Any) -> None:
        if self.fset is None:
            raise AttributeError(f"<enum {self.clsname!r}> cannot set attribute {self.name!r}")
        self.fset(instance, value)

    def __delete__(self, instance: Any) -> None:
        if self.fdel is None:
            raise AttributeError(f"<enum {self.clsname!r}> cannot delete attribute {self.name!r}")
        self.fdel(instance)


class _NameProperty(property):
    def __get__(self, instance: Any, ownerclass: Any = None) -> Any:
        return super().__get__(None, ownerclass) if instance is None else instance._name_


class _ValueProperty(property):
    def __get__(self, instance: Any, ownerclass: Any = None) -> Any:
        return super().__get__(None, ownerclass) if instance is None else instance._value_


_SETTINGS = "_order_ _generate_next_value_ _numeric_repr_ _missing_ _ignore_ _iter_member_ _iter_member_by_value_"
_SETTINGS = (_SETTINGS + " _iter_member_by_def_ _add_alias_ _add_value_alias_").split()


class EnumDict(dict):
    """The namespace of an enumeration's body. It tells members from the rest, and gives auto() its values."""

    def __init__(self) -> None:
        self._member_names: dict[str, None] = {}
        self._last_values: list[Any] = []
        self._ignore: list[str] = []
        self._auto_called, self._cls_name = False, ""

    @_plain_property
    def member_names(self) -> list[str]:
        """The names that will be members."""
        return list(self._member_names)

    def __setitem__(self, key: str, value: Any) -> None:
        if key[:1] == "_" and (_is_private(self._cls_name, key) or _is_dunder(key)):
            key = "_order_" if key == "__order__" else key
        elif key[:1] == "_" and _is_sunder(key):
            value = self._setting(key, value)
        elif key in self._member_names:
            raise TypeError(f"{key!r} already defined as {self[key]!r}")
        elif isinstance(value, nonmember):
            value = value.value
        elif key not in self._ignore and not _is_descriptor(value) and not self._is_nested_class(value):
            if key in self:
                raise TypeError(f"{key!r} already defined as {self[key]!r}")
            value = self._with_autos(key, value.value if isinstance(value, member) else value)
            self._member_names[key] = None
        dict.__setitem__(self, key, value)

    def _is_nested_class(self, value: Any) -> bool:
        return isinstance(value, type) and f".{value.__qualname__}".endswith(f".{self._cls_name}.{value.__name__}")

    def _setting(self, key: str, value: Any) -> Any:
        if key not in _SETTINGS and not key.startswith("_repr_"):
            raise ValueError(f"_sunder_ names, such as {key!r}, are reserved for future Enum use")
        if key == "_generate_next_value_":
            if self._auto_called:
                raise TypeError("_generate_next_value_ must be defined before members")
            self._generate_next_value = value.__func__ if isinstance(value, staticmethod) else value
        elif key == "_ignore_":
            value = self._ignore = _split_names(value) if isinstance(value, str) else list(value)
            if clashes := self._member_names.keys() & value:
                raise ValueError(f"_ignore_ cannot specify already set names: {clashes!r}")
        return value

    def _with_autos(self, key: str, value: Any) -> Any:
        if isinstance(value, auto):
            if value.value is _auto_null:
                self._auto_called = True
                value.value = self._generate_next_value(key, 1, len(self._member_names), list(self._last_values))
            value = value.value
        elif isinstance(value, tuple) and any(isinstance(item, auto) for item in value):
            items = [self._with_autos(key, item) if isinstance(item, auto) else item for item in value]
            return type(value)(*items) if hasattr(value, "_fields") else type(value)(items)
        self._last_values.append(value)
        return value

    def update(self, members: Any, **more_members: Any) -> None:  # type: ignore[override]
        for name, value in *dict(members).items(), *more_members.items():
            self[name] = value


_EnumDict = EnumDict


def _enum_base(name: str, bases: Any) -> Any:
    """Return the enumeration that a new one derives from, which must come last."""
    for ancestor in [ancestor for base in bases for ancestor in base.__mro__]:
        if isinstance(ancestor, EnumType) and ancestor._member_names_:
            raise TypeError(f"<enum {name!r}> cannot extend {ancestor!r}")
    if bases and not isinstance(bases[-1], EnumType):
        raise TypeError("new enumerations should be created as `EnumName([mixin_type, ...] [data_type,] enum_type)`")
    return bases[-1] if bases else Enum


def _data_type(name: str, bases: Any) -> Any:
    """Return the class, mixed in among the bases, of which members are also instances."""
    found = set()
    for base in bases:
        plain = []  # a class that only adds methods to a data type stands for it
        for ancestor in base.__mro__[:-1]:
            if isinstance(ancestor, EnumType):
                if ancestor._member_type_ is not object:
                    found.add(ancestor._member_type_)
                    break
                continue
            plain.append(ancestor)
            if "__new__" in vars(ancestor) or "__dataclass_fields__" in vars(ancestor):
                found.add(plain[0])
                break
    if len(found) > 1:
        raise TypeError(f"too many data types for {name!r}: {found!r}")
    return found.pop() if found else object


def _dataclass_repr(self: Any) -> str:
    return ", ".join([f"{name}={getattr(self, name)!r}" for name, f in self.__dataclass_fields__.items() if f.repr])


def _value_repr(bases: Any) -> Any:
    for ancestor in [ancestor for base in bases for ancestor in base.__mro__[:-1]]:
        own = vars(ancestor)
        if isinstance(ancestor, EnumType):
            return ancestor._value_repr_
        if "__repr__" in own:
            return _dataclass_repr if getattr(own.get("__dataclass_params__"), "repr", False) else own["__repr__"]
    return None


def _member_maker(own_new: Any, data_type: Any, parent: Any) -> Any:
    """Return the __new__ that makes members. The class's own is replaced by one that looks them up."""
    useless = None, object.__new__, None.__new__, Enum and Enum.__new__
    inherited = [getattr(cls, name, None) for name in ("__new_member__", "__new__") for cls in (data_type, parent)]
    maker = next((new for new in (own_new, *inherited) if new not in useless), object.__new__)
    return maker.__func__ if isinstance(maker, staticmethod) else maker


class _Members:
    """Makes the members when type() tells it its name, so that __init_subclass__ finds them there."""

    def __init__(self, values: dict[str, Any]) -> None:
        self.values = values

    def __set_name__(self, cls: Any, key: str) -> None:
        type.__delattr__(cls, key)
        is_flag = Flag is not None and issubclass(cls, Flag)
        if is_flag:
            known = 0
            for value in self.values.values():
                first = value[0] if isinstance(value, tuple) and value else value
                known |= first if isinstance(first, int) and first > 0 else 0
        for name, value in self.values.items():
            if is_flag and isinstance(value, int) and value < 0:
                value &= known
            elif is_flag and isinstance(value, tuple) and value and isinstance(value[0], int) and value[0] < 0:
                value = (value[0] & known, *value[1:])
            _define_member(cls, name, value, is_flag)


def _define_member(cls: Any, name: str, value: Any, is_flag: bool) -> None:
    args = value if isinstance(value, tuple) else (value,)
    if cls._member_type_ is tuple:
        args = (args,)
    made = cls._new_member_(cls, *args) if cls._use_args_ else cls._new_member_(cls)
    if not hasattr(made, "_value_"):
        try:
            made._value_ = value if cls._member_type_ is object else cls._member_type_(*args)
        except Exception as error:
            raise TypeError("_value_ not set in __new__, unable to create it") from error
    value = made._value_
    made._name_, made.__objclass__ = name, cls
    made.__init__(*args)
    made._sort_order_ = len(cls._member_names_)
    earlier = _find_member(cls, value)
    if earlier is not None:
        made = earlier
    elif not is_flag or isinstance(value, int) and _is_single_bit(value):
        cls._member_names_.append(name)
    if is_flag and isinstance(value, int):
        cls._flag_mask_ |= value
        cls._singles_mask_ |= value if _is_single_bit(value) else 0
        cls._all_bits_ = (1 << cls._flag_mask_.bit_length()) - 1
    cls._add_member_(name, made)
    if earlier is None:
        _index_value(cls, value, made)


def _index_value(cls: Any, value: Any, found: Any) -> None:
    try:
        cls._value2member_map_[value] = found
    except TypeError:
        cls._unhashable_values_.append(value)
        cls._unhashable_members_.append(found)


def _find_member(cls: Any, value: Any) -> Any:
    try:
        return cls._value2member_map_.get(value)
    except TypeError:  # it cannot be hashed
        pass
    if value in cls._unhashable_values_:
        return cls._unhashable_members_[cls._unhashable_values_.index(value)]
    return next((found for found in cls._member_map_.values() if found._value_ == value), None)


def _choose_methods(cls: Any, body: Any, bases: Any, parent: Any) -> None:
    """Keep the data type's methods from hiding the enumeration's, unless it is a ReprEnum that wants them."""
    data_type, chosen = cls._member_type_, set(body)
    if ReprEnum is not None and ReprEnum in bases:
        if data_type is object:
            raise TypeError("ReprEnum subclasses must be mixed with a data type (i.e. int, str, float, etc.)")
        if "__format__" not in body:
            cls.__format__ = data_type.__format__
        if "__str__" not in body:
            cls.__str__ = data_type.__repr__ if data_type.__str__ is object.__str__ else data_type.__str__
        chosen |= {"__format__", "__str__"}
    for name in {"__repr__", "__str__", "__format__", "__reduce_ex__"} - chosen if parent is not None else ():
        if getattr(cls, name) in (getattr(data_type, name), getattr(object, name)):
            setattr(cls, name, getattr(parent, name))
    if Flag is not None and issubclass(cls, Flag):
        for name in {"__or__", "__and__", "__xor__", "__ror__", "__rand__", "__rxor__", "__invert__"} - chosen:
            setattr(cls, name, getattr(Flag, name))
        values = [found._value_ for found in cls]
        if values != sorted(values):
            cls._iter_member_ = cls._iter_member_by_def_


def _check_order(cls: Any, order: Any) -> None:
    names = _split_names(order) if isinstance(order, str) else order
    names = [name for name in names if name in cls._member_names_ or name not in cls._member_map_]
    if names != cls._member_names_:
        raise TypeError(f"member order does not match _order_:\n  {cls._member_names_!r}\n  {names!r}")


class EnumType(type):
    """The metaclass of enumerations."""

    _member_map_: dict[str, Any]
    _member_names_: list[str]

    @classmethod
    def __prepare__(metacls, cls: str, bases: Any, **kwds: Any) -> EnumDict:
        body, parent = EnumDict(), _enum_base(cls, bases)
        body._cls_name = cls
        if parent is not None:
            body["_generate_next_value_"] = getattr(parent, "_generate_next_value_", None)
        return body

    def __new__(metacls, cls: str, bases: Any, classdict: Any, *, boundary: Any = None, **kwds: Any) -> Any:
        body = {key: value for key, value in classdict.items() if key != "_ignore_" and key not in classdict._ignore}
        if bad := {"mro", ""} & classdict._member_names.keys():
            raise ValueError(f"invalid enum member name(s) {','.join(map(repr, bad))}")
        members = _Members({name: body.pop(name) for name in classdict._member_names})
        parent, data_type = _enum_base(cls, bases), _data_type(cls, bases)
        order, own_new = body.pop("_order_", None), body.get("__new__")
        maker = _member_maker(own_new, data_type, parent)
        if (generate := body.get("_generate_next_value_")) is not None and not isinstance(generate, staticmethod):
            body["_generate_next_value_"] = staticmethod(generate)
        body.update(_new_member_=staticmethod(maker), _use_args_=maker is not object.__new__, _member_type_=data_type)
        body.update(_member_names_=[], _member_map_={}, _value2member_map_={}, _value_repr_=_value_repr(bases))
        body.update(_unhashable_values_=[], _unhashable_members_=[])
        if cls == "Flag" and Flag is None or Flag is not None and any(issubclass(base, Flag) for base in bases):
            body.update(_boundary_=boundary or getattr(parent, "_boundary_", None), _flag_mask_=0, _singles_mask_=0)
            body.update(_all_bits_=0, _inverted_=None)
        try:
            made: Any = super().__new__(metacls, cls, bases, {**body, "_members_to_make_": members}, **kwds)
        except Exception as error:
            # type() notes which __set_name__ failed, and that of _Members is none of the program's.
            if "'_members_to_make_'" in str(getattr(error, "__notes__", [""])[-1]):
                error.__notes__.pop()
                if not error.__notes__:
                    del error.__notes__
            raise
        _choose_methods(made, body, bases, parent)
        if Enum is not None:
            if own_new is not None:
                made.__new_member__ = staticmethod(maker)
            made.__new__ = Enum.__new__
        if order is not None:
            _check_order(made, order)
        return made

    def __call__(
        cls: Any,
        value: Any,
        names: Any = _not_given,
        *values: Any,
        module: Any = None,
        qualname: Any = None,
        type: Any = None,
        start: int = 1,
        boundary: Any = None,
    ) -> Any:
        """Return the member that has a value. Or, on a class with no members, make an enumeration from a list of names."""
        if cls._member_map_:
            return cls.__new__(cls, value if names is _not_given else (value, names, *values))
        if names is _not_given and type is None:
            raise TypeError(f"{cls} has no members; specify `names=()` if you meant to create a new, empty, enum")
        module = module or sys._getframemodulename(1)
        names = None if names is _not_given else names
        return cls._create_(value, names, module=module, qualname=qualname, type=type, start=start, boundary=boundary)

    def _create_(
        cls: Any,
        class_name: str,
        names: Any,
        *,
        module: Any = None,
        qualname: Any = None,
        type: Any = None,
        start: int = 1,
        boundary: Any = None,
    ) -> Any:
        meta, bases = cls.__class__, (cls,) if type is None else (type, cls)
        body = meta.__prepare__(class_name, bases)
        if isinstance(names, str):
            names = _split_names(names)
        if isinstance(names, (tuple, list)) and names and isinstance(names[0], str):
            values: list[Any] = []
            for name in names:
                values.append(cls._generate_next_value_(name, start, len(values), list(values)))
                body[name] = values[-1]
        else:
            for item in () if names is None else names:
                name, value = (item, names[item]) if isinstance(item, str) else item
                body[name] = value
        if module is None:
            _make_class_unpicklable(body)
        else:
            body["__module__"] = module
        if qualname is not None:
            body["__qualname__"] = qualname
        return meta.__new__(meta, class_name, bases, body, boundary=boundary)

    def _convert_(
        cls: Any, name: str, module: str, filter: Any, source: Any = None, *, boundary: Any = None, as_global: bool = False
    ) -> Any:
        """Gather those constants of a module whose names pass a filter into an enumeration, which replaces them."""
        namespace = vars(sys.modules[module])
        pairs = sorted([pair for pair in (vars(source) if source else namespace).items() if filter(pair[0])], key=lambda p: p[0])
        try:
            pairs = sorted(pairs, key=lambda pair: pair[1])
        except TypeError:  # the values have no order
            pass
        made = namespace[name] = cls._create_(name, pairs, module=module, boundary=boundary or KEEP)
        namespace.update(made.__members__)
        return global_enum(made) if as_global else made

    def _add_member_(cls: Any, name: str, member: Any) -> None:
        if cls._member_map_.get(name, member) is not member:
            raise NameError(f"{name!r} is already bound: {cls._member_map_[name]!r}")
        if name in cls._member_map_:
            return
        attribute = member
        owners = [base for base in cls.__mro__[1:] if vars(base).get(name) is not None]
        if owners:  # members go on seeing what the base has under that name
            kinds = (DynamicClassAttribute, _plain_property)
            hidden = next((vars(b)[name] for b in owners if isinstance(vars(b)[name], kinds)), None)
            if hidden is not None:
                attribute = property(hidden.fget, hidden.fset, hidden.fdel)
            else:
                attribute = property()
                attribute._attr_type = "desc" if any(_is_descriptor(vars(b)[name]) for b in owners) else "attr"
                attribute._cls_type = owners[-1]
            attribute.member = member
            attribute.__set_name__(cls, name)
        setattr(cls, name, attribute)
        cls._member_map_[name] = member

    @_plain_property
    def __members__(cls) -> Any:
        """A view of the members by name, aliases included."""
        return MappingProxyType(cls._member_map_)

    @_plain_property
    def __signature__(cls) -> Any:
        from inspect import signature

        def look_up(*values: Any) -> Any: ...

        def create(  # type: ignore[no-untyped-def]
            new_class_name, /, names, *, module=None, qualname=None, type=None, start=1, boundary=None
        ): ...

        return signature(look_up if cls._member_names_ else create)

    def __getitem__(cls, name: str) -> Any:
        return cls._member_map_[name]

    def __iter__(cls) -> Any:
        return map(cls._member_map_.__getitem__, cls._member_names_)

    def __reversed__(cls) -> Any:
        return map(cls._member_map_.__getitem__, cls._member_names_[::-1])

    def __len__(cls) -> int:
        return len(cls._member_names_)

    def __bool__(cls) -> bool:
        return True

    def __contains__(cls, value: Any) -> bool:
        return isinstance(value, cls) or _find_member(cls, value) is not None

    def __repr__(cls) -> str:
        return f"<{'flag' if Flag is not None and issubclass(cls, Flag) else 'enum'} {cls.__name__!r}>"

    def __dir__(cls: Any) -> list[str]:
        names = "__class__ __contains__ __doc__ __getitem__ __init_subclass__ __iter__ __len__ __members__ __module__"
        found = {*names.split(), "__name__", "__qualname__", *cls._member_names_}
        if cls._new_member_ is not object.__new__:
            found.add("__new__")
        return sorted(found if cls._member_type_ is object else found.union(dir(cls._member_type_)))

    def __setattr__(cls, name: str, value: Any) -> None:
        if name in cls.__dict__.get("_member_map_", ()):
            raise AttributeError(f"cannot reassign member {name!r}")
        super().__setattr__(name, value)

    def __delattr__(cls, attr: str) -> None:
        if attr in cls._member_map_:
            raise AttributeError(f"{cls.__name__!r} cannot delete member {attr!r}.")
        super().__delattr__(attr)


EnumMeta = EnumType


def _missing_member(cls: Any, value: Any) -> Any:
    """Return what a class's _missing_ makes of a value that no member has."""
    if not cls._member_map_:
        raise TypeError(f"{cls!r} has no members defined; do not use `super().__new__; call the appropriate __new__ directly")
    invalid = f"{value!r} is not a valid {cls.__qualname__}"
    try:
        found = cls._missing_(value)
        if isinstance(found, cls) or getattr(cls, "_boundary_", None) == "eject" and isinstance(found, int):
            return found
        if found is not None:
            raise TypeError(f"error in {cls.__name__}._missing_: returned {found!r} instead of None or a valid member")
    except Exception as error:
        if not isinstance(error, ValueError):
            error.__context__ = ValueError(invalid)
        raise
    raise ValueError(invalid)


class Enum(metaclass=EnumType):  # noqa: F811
    """The base of enumerations. Each name in a subclass's body becomes a member, with a name and a value."""

    _name_: Any
    _value_: Any
    name = _NameProperty(lambda self: self._name_, doc="The name of the member.")
    value = _ValueProperty(lambda self: self._value_, doc="The value of the member.")

    def __new__(cls: Any, value: Any) -> Any:
        if type(value) is cls:
            return value
        found = _find_member(cls, value)
        return _missing_member(cls, value) if found is None else found

    def __init__(self, *args: Any, **kwds: Any) -> None:
        pass

    @staticmethod
    def _generate_next_value_(name: str, start: Any, count: int, last_values: Any) -> Any:
        """Return the value of an auto(): one more than the largest so far."""
        try:
            largest = max(last_values) if last_values else start - 1
        except TypeError:
            raise TypeError("unable to sort non-numeric values") from None
        try:
            return largest + 1
        except TypeError:
            raise TypeError(f"unable to increment {largest!r}") from None

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        """Return the member for a value that none has, or None."""

    def _add_alias_(self, name: str) -> None:
        """Give the member another name."""
        type(self)._add_member_(name, self)

    def _add_value_alias_(self, value: Any) -> None:
        """Let the member be looked up by another value."""
        holder = _find_member(type(self), value)
        if holder is None:
            _index_value(type(self), value, self)
        elif holder is not self:
            raise ValueError(f"{value!r} is already bound: {holder!r}")

    def __repr__(self) -> str:
        return f"<{type(self).__name__}.{self._name_}: {(type(self)._value_repr_ or repr)(self._value_)}>"

    def __str__(self) -> str:
        return f"{type(self).__name__}.{self._name_}"

    def __format__(self, format_spec: str) -> str:
        return format(str(self), format_spec)

    def __hash__(self) -> int:
        return hash(self._name_)

    def __reduce_ex__(self, proto: Any) -> Any:
        return type(self), (self._value_,)

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: Any) -> Any:
        return self

    def __dir__(self) -> list[str]:
        cls, members = type(self), type(self)._member_map_
        found = {"__class__", "__doc__", "__eq__", "__hash__", "__module__"}
        if cls._member_type_ is not object:
            found.update(object.__dir__(self))
        for namespace in getattr(self, "__dict__", {}), *map(vars, cls.__mro__):
            for name, value in namespace.items():
                if name[0] != "_" and (name not in members or isinstance(value, property) and value.fget is not None):
                    found.add(name)
        return sorted(found)


class ReprEnum(Enum):  # noqa: F811
    """An enumeration that takes str() and format() from the data type mixed into it."""


class IntEnum(int, ReprEnum):
    """An enumeration whose members are also ints."""


class StrEnum(str, ReprEnum):
    """An enumeration whose members are also strs."""

    def __new__(cls, *values: Any) -> Any:
        if len(values) > 3:
            raise TypeError(f"too many arguments for str(): {values!r}")
        if len(values) == 1 and not isinstance(values[0], str):
            raise TypeError(f"{values[0]!r} is not a string")
        for role, given in zip(("encoding", "errors"), values[1:], strict=False):
            if not isinstance(given, str):
                raise TypeError(f"{role} must be a string, not {given!r}")
        made = str.__new__(cls, text := str(*values))
        made._value_ = text
        return made

    @staticmethod
    def _generate_next_value_(name: str, start: Any, count: int, last_values: Any) -> str:
        """Return the value of an auto(): the member's name in lower case."""
        return name.lower()


def pickle_by_global_name(self: Any, proto: int) -> Any:
    """A __reduce_ex__ that refers to a member by its name in its module."""
    return self.name


_reduce_ex_by_global_name = pickle_by_global_name


def pickle_by_enum_name(self: Any, proto: int) -> Any:
    """A __reduce_ex__ that refers to a member by its class and its name."""
    return getattr, (type(self), self._name_)


class FlagBoundary(StrEnum):
    """What a Flag does with bits that it has no name for: refuse them, drop them, return an int, or keep them."""

    STRICT, CONFORM, EJECT, KEEP = "strict", "conform", "eject", "keep"


STRICT, CONFORM, EJECT, KEEP = FlagBoundary


def _combine(flag: Any, other: Any, sign: str, operation: Any) -> Any:
    cls = type(flag)
    if isinstance(other, cls):
        bits = other._value_
    elif cls._member_type_ is not object and isinstance(other, cls._member_type_):
        bits = other
    else:
        return NotImplemented
    if bits is None or flag._value_ is None:
        raise TypeError(f"'{flag if flag._value_ is None else other}' cannot be combined with other flags with {sign}")
    bits = operation(flag._value_, bits)
    known = cls._value2member_map_.get(bits)
    return cls(bits) if known is None else known


class Flag(Enum, boundary=STRICT):  # type: ignore[call-arg]  # noqa: F811
    """An enumeration whose members can be combined with the bitwise operators."""

    _numeric_repr_ = repr

    @staticmethod
    def _generate_next_value_(name: str, start: Any, count: int, last_values: Any) -> Any:
        """Return the value of an auto(): the next power of two."""
        if not count:
            return 1 if start is None else start
        largest = max(last_values)
        if not hasattr(largest, "bit_length"):
            raise TypeError(f"invalid flag value {largest!r}")
        return 1 << largest.bit_length()

    @classmethod
    def _iter_member_by_value_(cls: Any, value: int) -> Any:
        return (cls._value2member_map_.get(bit) for bit in _iter_bits_lsb(value & cls._singles_mask_))

    _iter_member_ = _iter_member_by_value_

    @classmethod
    def _iter_member_by_def_(cls: Any, value: int) -> Any:
        return iter(sorted(cls._iter_member_by_value_(value), key=lambda found: found._sort_order_))

    @classmethod
    def _missing_(cls: Any, value: Any) -> Any:
        """Return the combination that has a value, which is kept for the next time."""
        if not isinstance(value, int):
            raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
        asked, named, span, policy = value, cls._flag_mask_, cls._all_bits_, cls._boundary_
        if not ~span <= value <= span or value & span & ~named:
            if policy is STRICT:
                width = max(value.bit_length(), named.bit_length())
                raise ValueError(f"{cls!r} invalid value {value!r}\n    given {bin(value, width)}\n  allowed {bin(named, width)}")
            if policy is EJECT:
                return value
            if policy is CONFORM:
                value &= named
            elif policy is not KEEP:
                raise ValueError(f"{cls!r} unknown flag boundary {policy!r}")
        if value < 0:
            value += max(span + 1, 1 << value.bit_length()) if value < ~span else span + 1
        made = object.__new__(cls) if cls._member_type_ is object else cls._member_type_.__new__(cls, value)
        if not hasattr(made, "_value_"):
            made._value_ = value
        made._name_ = _combined_name(cls, value)
        made = cls._value2member_map_.setdefault(value, made)
        if asked < 0:
            cls._value2member_map_[asked] = made
        return made

    def __contains__(self, other: Any) -> bool:
        if not isinstance(other, type(self)):
            kinds = type(other).__qualname__, type(self).__qualname__
            raise TypeError(f"unsupported operand type(s) for 'in': {kinds[0]!r} and {kinds[1]!r}")
        return not other._value_ & ~self._value_

    def __iter__(self) -> Any:
        return iter(self._iter_member_(self._value_))

    def __len__(self) -> int:
        return self._value_.bit_count()

    def __bool__(self) -> bool:
        return bool(self._value_)

    def __repr__(self) -> str:
        name = "" if self._name_ is None else f".{self._name_}"
        return f"<{type(self).__name__}{name}: {(type(self)._value_repr_ or repr)(self._value_)}>"

    def __str__(self) -> str:
        return type(self).__name__ + (f"({self._value_!r})" if self._name_ is None else f".{self._name_}")

    def __or__(self, other: Any) -> Any:
        return _combine(self, other, "|", or_)

    def __and__(self, other: Any) -> Any:
        return _combine(self, other, "&", and_)

    def __xor__(self, other: Any) -> Any:
        return _combine(self, other, "^", xor)

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__

    def __invert__(self) -> Any:
        if self._value_ is None:
            raise TypeError(f"'{self}' cannot be inverted")
        if self._inverted_ is None:
            self._inverted_ = type(self)(~self._value_ & (-1 if self._boundary_ in (EJECT, KEEP) else self._singles_mask_))
        return self._inverted_


def _combined_name(cls: Any, value: int) -> Any:
    parts = list(cls._iter_member_(value & cls._singles_mask_))
    if value & cls._flag_mask_ & ~cls._singles_mask_:  # some bits are named only as part of several
        for found in cls._member_map_.values():
            if found._value_ and found._value_ & value == found._value_ and found not in parts:
                parts.append(found)
    left = value
    for found in parts:
        left &= ~found._value_
    if left and parts and cls._boundary_ is STRICT:
        raise ValueError(f"{cls!r}: no members with value {left!r}")
    if not parts:
        return None
    return "|".join([found._name_ for found in parts] + ([cls._numeric_repr_(left)] if left else []))


class IntFlag(int, ReprEnum, Flag, boundary=KEEP):  # type: ignore[call-arg]
    """A Flag whose members are also ints."""


def _listed_aliases(cls: Any) -> str:
    return ", ".join([f"{name} -> {found.name}" for name, found in cls.__members__.items() if name != found.name])


def unique(enumeration: Any) -> Any:
    """Refuse an enumeration in which two names have one value."""
    if aliases := _listed_aliases(enumeration):
        raise ValueError(f"duplicate values found in {enumeration!r}: {aliases}")
    return enumeration


def _short_module(self: Any) -> str:
    return type(self).__module__.rpartition(".")[2]


def global_enum_repr(self: Any) -> str:
    """A __repr__ that shows a member as module.NAME."""
    return f"{_short_module(self)}.{self._name_}"


def global_flag_repr(self: Any) -> str:
    """A __repr__ that shows a flag as module.A|module.B."""
    module = _short_module(self)
    if self._name_ is None:
        return f"{module}.{type(self).__name__}({self._value_!r})"
    return "|".join([name if name[0].isdigit() else f"{module}.{name}" for name in self._name_.split("|")])


def global_str(self: Any) -> str:
    """A __str__ that shows a member by its name alone."""
    return f"{type(self).__name__}({self._value_!r})" if self._name_ is None else self._name_


def global_enum(cls: Any, update_str: bool = False) -> Any:
    """Make the members names in the class's module too, and show them as such."""
    cls.__repr__ = global_flag_repr if issubclass(cls, Flag) else global_enum_repr
    if update_str or not issubclass(cls, ReprEnum):
        cls.__str__ = global_str
    vars(sys.modules[cls.__module__]).update(cls.__members__)
    return cls


def _simple_enum(etype: Any = Enum, *, boundary: Any = None, use_args: Any = None) -> Any:
    """Return a decorator that makes an enumeration of an ordinary class."""

    def convert_class(cls: Any) -> Any:
        body = type(etype).__prepare__(cls.__name__, (etype,))
        for name, value in vars(cls).items():
            if name not in ("__dict__", "__weakref__"):
                body[name] = value
        body["__doc__"] = cls.__doc__ or "An enumeration."
        return type(etype)(cls.__name__, (etype,), body, boundary=boundary)

    return convert_class


def _old_convert_(etype: Any, name: str, module: str, filter: Any, source: Any = None, *, boundary: Any = None) -> Any:
    names = vars(source or sys.modules[module])
    pairs = sorted([pair for pair in names.items() if filter(pair[0])], key=lambda pair: pair[::-1])
    return etype(name, pairs, module=module, boundary=boundary or KEEP)
