"""Sets of characters, and two kinds of template."""

import _string
import _textwrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from re import Match
    from typing import Any, NoReturn

__all__ = [
    "ascii_letters", "ascii_lowercase", "ascii_uppercase", "capwords", "digits", "hexdigits", "octdigits",
    "printable", "punctuation", "whitespace", "Formatter", "Template",
]  # fmt: skip

digits, octdigits, hexdigits = "0123456789", "01234567", "0123456789abcdefABCDEF"
ascii_lowercase = "abcdefghijklmnopqrstuvwxyz"
ascii_uppercase = ascii_lowercase.upper()
ascii_letters = ascii_lowercase + ascii_uppercase
punctuation, whitespace = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", " \t\n\r\v\f"
printable = digits + ascii_letters + punctuation + whitespace


def capwords(s: str, sep: str | None = None) -> str:
    """Capitalise each word, and join them with sep or one space."""
    if sep is None and type(s) is str:
        return _textwrap.capwords(s)
    return (sep or " ").join([word.capitalize() for word in s.split(sep)])


class _OnFirstUse:
    """Stands for an attribute of Template until it is read, so that importing this module needs no other."""

    def __get__(self, instance: object, owner: Any) -> Any:
        Template._compile()
        return Template.pattern


_NO_MAPPING: Any = {}


class Template:
    """Text with placeholders such as $name and ${name}. $$ stands for a dollar sign."""

    delimiter, idpattern, braceidpattern = "$", "(?a:[_a-z][_a-z0-9]*)", None
    flags = 2  # re.IGNORECASE
    pattern: Any = _OnFirstUse()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._compile(vars(cls).get("pattern"))

    @classmethod
    def _compile(cls, source: Any = None) -> None:
        import re

        if source is None:
            sign, braced = re.escape(cls.delimiter), cls.braceidpattern or cls.idpattern
            source = f"{sign}(?:(?P<escaped>{sign})|(?P<named>{cls.idpattern})|{{(?P<braced>{braced})}}|(?P<invalid>))"
        cls.pattern = re.compile(source, cls.flags | 64)  # re.VERBOSE

    def __init__(self, template: str) -> None:
        self.template = template

    def _invalid(self, mo: Match[str]) -> NoReturn:
        lines = self.template[: mo.start("invalid")].splitlines(True) or [" "]
        raise ValueError(f"Invalid placeholder in string: line {len(lines)}, col {len(lines[-1])}")

    def _name(self, found: Match[str]) -> str | None:
        """Return the name in a placeholder, or None for an escaped or a stray delimiter."""
        name = found["named"] or found["braced"]
        if name is None and found["escaped"] is None and found["invalid"] is None:
            raise ValueError("Unrecognized named group in pattern", self.pattern)
        return name

    def _fill(self, mapping: Any, first: dict[str, Any], strict: bool) -> str:
        def replacement(found: Match[str]) -> str:
            if (name := self._name(found)) is not None:
                try:
                    return str(first[name] if name in first else mapping[name])
                except KeyError:
                    if strict:
                        raise
            elif found["escaped"] is not None:
                return self.delimiter
            elif strict:
                self._invalid(found)
            return found[0]

        return self.pattern.sub(replacement, self.template)

    def substitute(self, mapping: Any = _NO_MAPPING, /, **kws: Any) -> str:
        """Fill in the placeholders from the keywords and the mapping."""
        return self._fill(mapping, kws, True)

    def safe_substitute(self, mapping: Any = _NO_MAPPING, /, **kws: Any) -> str:
        """Like substitute, but leave what cannot be filled in as it is."""
        return self._fill(mapping, kws, False)

    def is_valid(self) -> bool:
        """Tell whether every delimiter starts a placeholder."""
        placeholders = self.pattern.finditer(self.template)
        return all(self._name(found) is not None or found["invalid"] is None for found in placeholders)

    def get_identifiers(self) -> list[str]:
        """List the names in the placeholders, each once."""
        names = dict.fromkeys(map(self._name, self.pattern.finditer(self.template)))
        return [name for name in names if name is not None]


class Formatter:
    """Does what str.format does, in steps that a subclass can override."""

    def format(self, format_string: str, /, *args: Any, **kwargs: Any) -> str:
        """Fill in the fields of a format string."""
        return self.vformat(format_string, args, kwargs)

    def vformat(self, format_string: str, args: Any, kwargs: Any) -> str:
        """Like format, with the arguments as a sequence and a mapping."""
        used = set()
        text = self._vformat(format_string, args, kwargs, used, 2)[0]
        self.check_unused_args(used, args, kwargs)
        return text

    def _vformat(
        self, format_string: str, args: Any, kwargs: Any, used_args: set[Any], recursion_depth: int,
        auto_arg_index: Any = 0,
    ) -> tuple[str, Any]:  # fmt: skip
        """Return the text, and the number for the next {}, which is False once a field has had its own."""
        if recursion_depth < 0:
            raise ValueError("Max string recursion exceeded")
        text, number = "", auto_arg_index
        for literal, name, spec, conversion in self.parse(format_string):
            text += literal or ""
            if name is None:
                continue
            if number is False if name == "" else number and name.isdigit():
                raise ValueError("cannot switch from manual field specification to automatic field numbering")
            if name == "":
                name, number = str(number), number + 1
            elif name.isdigit():
                number = False
            value, key = self.get_field(name, args, kwargs)
            used_args.add(key)
            value = self.convert_field(value, conversion)
            if recursion_depth <= 0 or type(self) is not Formatter or "{" in spec or "}" in spec:
                spec, number = self._vformat(spec, args, kwargs, used_args, recursion_depth - 1, number)
            text += self.format_field(value, spec)
        return text, number

    def parse(self, format_string: str) -> Iterable[tuple[Any, Any, Any, Any]]:
        """Give each literal text with the name, the spec and the conversion of the field that follows it."""
        return _string.formatter_parser(format_string)

    def get_field(self, field_name: str, args: Any, kwargs: Any) -> tuple[Any, Any]:
        """Return the value that a field names, and the key of the argument that it came from."""
        if type(field_name) is str and field_name.isidentifier():
            return self.get_value(field_name, args, kwargs), field_name
        steps: Iterator[tuple[bool, Any]]
        key, steps = _string.formatter_field_name_split(field_name)
        value = self.get_value(key, args, kwargs)
        for dotted, step in steps:
            value = getattr(value, step) if dotted else value[step]
        return value, key

    def get_value(self, key: Any, args: Any, kwargs: Any) -> Any:
        """Return an argument by its number or its name."""
        return (args if isinstance(key, int) else kwargs)[key]

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        """Apply !s, !r or !a."""
        if conversion is None:
            return value
        if conversion not in ("s", "r", "a"):
            raise ValueError(f"Unknown conversion specifier {conversion}")
        return (str if conversion == "s" else repr if conversion == "r" else ascii)(value)

    def format_field(self, value: Any, format_spec: str) -> str:
        """Return format(value, format_spec)."""
        return format(value, format_spec)

    def check_unused_args(self, used_args: set[Any], args: Any, kwargs: Any) -> None:
        """Do nothing. A subclass may complain here."""
