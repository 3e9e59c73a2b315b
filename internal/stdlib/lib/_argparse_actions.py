"""What argparse does with the arguments that it meets."""

import sys
from typing import Any

__name__ = "argparse"

SUPPRESS = "==SUPPRESS=="
OPTIONAL, ZERO_OR_MORE, ONE_OR_MORE, PARSER, REMAINDER = "?", "*", "+", "A...", "..."
_UNRECOGNIZED_ARGS_ATTR = "_unrecognized_args"
_UNSET: Any = object()


def _(message: str) -> str:
    """Translate a message, if the program uses gettext."""
    return sys.modules["gettext"].gettext(message) if hasattr(sys.modules.get("gettext"), "gettext") else message


def _deprecated(message: str) -> None:
    from _warnings import warn

    warn(message, DeprecationWarning, 3)


class _AttributeHolder:
    """Shows itself as a call with its attributes for keywords."""

    def _get_args(self) -> list[Any]:
        return []

    def _get_kwargs(self) -> list[Any]:
        return list(vars(self).items())

    def __repr__(self) -> str:
        pairs = self._get_kwargs()
        shown = [*map(repr, self._get_args()), *[f"{name}={value!r}" for name, value in pairs if name.isidentifier()]]
        if odd := {name: value for name, value in pairs if not name.isidentifier()}:
            shown.append(f"**{odd!r}")
        return f"{type(self).__name__}({', '.join(shown)})"


class Namespace(_AttributeHolder):
    """Holds the values that were parsed, as attributes."""

    def __init__(self, **kwargs: Any) -> None:
        for name, value in kwargs.items():
            setattr(self, name, value)

    def __contains__(self, key: str) -> bool:
        return key in vars(self)

    def __eq__(self, other: Any) -> Any:
        return vars(self) == vars(other) if isinstance(other, Namespace) else NotImplemented


def _get_action_name(argument: Any) -> Any:
    if argument is None or argument.option_strings:
        return argument and "/".join(argument.option_strings)
    for name in argument.metavar, argument.dest:
        if name not in (None, SUPPRESS):
            return name
    return "{" + ",".join(argument.choices) + "}" if argument.choices else None


class ArgumentError(Exception):
    """A fault in the definition or the use of an argument."""

    def __init__(self, argument: Any, message: str) -> None:
        self.argument_name, self.message = _get_action_name(argument), message

    def __str__(self) -> str:
        if self.argument_name is None:
            return str(self.message)
        return _("argument %(argument_name)s: %(message)s") % vars(self)


class ArgumentTypeError(Exception):
    """What a type function raises to refuse a value in its own words."""


class Action(_AttributeHolder):
    """One argument's definition. A subclass supplies __call__(parser, namespace, values, option_string)."""

    def __init__(
        self,
        option_strings: Any,
        dest: str,
        nargs: Any = None,
        const: Any = None,
        default: Any = None,
        type: Any = None,
        choices: Any = None,
        required: bool = False,
        help: Any = None,
        metavar: Any = None,
        deprecated: bool = False,
    ) -> None:
        self.option_strings, self.dest, self.nargs, self.const, self.default = option_strings, dest, nargs, const, default
        self.type, self.choices, self.required = type, choices, required
        self.help, self.metavar, self.deprecated = help, metavar, deprecated

    def _get_kwargs(self) -> list[Any]:
        names = "option_strings dest nargs const default type choices required help metavar deprecated"
        return [(name, getattr(self, name)) for name in names.split()]

    def format_usage(self) -> str:
        """Return how an option that takes no value is shown in the usage."""
        return self.option_strings[0]

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        raise NotImplementedError(_(".__call__() not defined"))


class BooleanOptionalAction(Action):
    """A pair of options, --name and --no-name, that store True and False."""

    def __init__(
        self,
        option_strings: Any,
        dest: str,
        default: Any = None,
        type: Any = _UNSET,
        choices: Any = _UNSET,
        required: bool = False,
        help: Any = None,
        metavar: Any = _UNSET,
        deprecated: bool = False,
    ) -> None:
        useless = {k: v for k, v in (("type", type), ("choices", choices), ("metavar", metavar)) if v is not _UNSET}
        for name in useless:
            _deprecated(f"{name!r} is deprecated as of Python 3.12 and will be removed in Python 3.14.")
        both = [name for option in option_strings for name in [option, "--no-" + option[2:]][: 1 + (option[:2] == "--")]]
        super().__init__(both, dest, 0, default=default, required=required, help=help, deprecated=deprecated, **useless)

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        if option_string in self.option_strings:
            setattr(namespace, self.dest, option_string[:5] != "--no-")

    def format_usage(self) -> str:
        return " | ".join(self.option_strings)


class _TakesValues(Action):
    _no_values: str

    def __init__(self, option_strings: Any, dest: str, nargs: Any = None, const: Any = None, *args: Any, **kwargs: Any) -> None:
        if nargs == 0:
            raise ValueError(self._no_values)
        if const is not None and nargs != OPTIONAL:
            raise ValueError(f"nargs must be {OPTIONAL!r} to supply const")
        super().__init__(option_strings, dest, nargs, const, *args, **kwargs)


class _StoreAction(_TakesValues):
    _no_values = (
        "nargs for store actions must be != 0; if you have nothing to store, actions such as store true or store const "
        "may be more appropriate"
    )

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        setattr(namespace, self.dest, values)


def _copy_items(items: Any) -> Any:
    """Return a list to add to. What is there may be the default, which must stay as it is."""
    if items is None or type(items) is list:
        return list(items or ())
    from copy import copy

    return copy(items)


def _grow(namespace: Any, dest: str, method: str, value: Any) -> None:
    items = _copy_items(getattr(namespace, dest, None))
    getattr(items, method)(value)
    setattr(namespace, dest, items)


class _AppendAction(_TakesValues):
    _no_values = (
        "nargs for append actions must be != 0; if arg strings are not supplying the value to append, the append "
        "const action may be more appropriate"
    )

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        _grow(namespace, self.dest, "append", values)


class _ExtendAction(_AppendAction):
    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        _grow(namespace, self.dest, "extend", values)


class _HasConstant(Action):
    def __init__(
        self,
        option_strings: Any,
        dest: str,
        const: Any = None,
        default: Any = None,
        required: bool = False,
        help: Any = None,
        metavar: Any = None,
        deprecated: bool = False,
    ) -> None:
        super().__init__(option_strings, dest, 0, const, default, None, None, required, help, metavar, deprecated)


class _StoreConstAction(_HasConstant):
    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        setattr(namespace, self.dest, self.const)


class _AppendConstAction(_HasConstant):
    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        _grow(namespace, self.dest, "append", self.const)


class _StoreTrueAction(_StoreConstAction):
    def __init__(
        self, option_strings: Any, dest: str, default: Any = False, required: bool = False, help: Any = None, deprecated: bool = False
    ) -> None:
        super().__init__(option_strings, dest, True, default, required, help, None, deprecated)


class _StoreFalseAction(_StoreConstAction):
    def __init__(
        self, option_strings: Any, dest: str, default: Any = True, required: bool = False, help: Any = None, deprecated: bool = False
    ) -> None:
        super().__init__(option_strings, dest, False, default, required, help, None, deprecated)


class _CountAction(Action):
    def __init__(
        self, option_strings: Any, dest: str, default: Any = None, required: bool = False, help: Any = None, deprecated: bool = False
    ) -> None:
        super().__init__(option_strings, dest, 0, default=default, required=required, help=help, deprecated=deprecated)

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        setattr(namespace, self.dest, (getattr(namespace, self.dest, None) or 0) + 1)


class _HelpAction(Action):
    def __init__(
        self, option_strings: Any, dest: str = SUPPRESS, default: Any = SUPPRESS, help: Any = None, deprecated: bool = False
    ) -> None:
        super().__init__(option_strings, dest, 0, default=default, help=help, deprecated=deprecated)

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        parser.print_help()
        parser.exit()


class _VersionAction(Action):
    def __init__(
        self,
        option_strings: Any,
        version: Any = None,
        dest: str = SUPPRESS,
        default: Any = SUPPRESS,
        help: Any = None,
        deprecated: bool = False,
    ) -> None:
        help = _("show program's version number and exit") if help is None else help
        super().__init__(option_strings, dest, 0, default=default, help=help, deprecated=deprecated)
        self.version = version

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        page = parser._get_formatter()
        page.add_text(parser.version if self.version is None else self.version)
        parser._print_message(page.format_help(), sys.stdout)
        parser.exit()


class _SubParsersAction(Action):
    """A positional argument that names a subcommand, whose parser gets all that follows."""

    class _ChoicesPseudoAction(Action):
        """A subcommand's line in the help."""

        def __init__(self, name: str, aliases: Any, help: Any) -> None:
            super().__init__([], name, help=help, metavar=f"{name} ({', '.join(aliases)})" if aliases else name)

    def __init__(
        self,
        option_strings: Any,
        prog: str,
        parser_class: Any,
        dest: str = SUPPRESS,
        required: bool = False,
        help: Any = None,
        metavar: Any = None,
    ) -> None:
        self._prog_prefix, self._parser_class, self._name_parser_map = prog, parser_class, {}
        self._choices_actions, self._deprecated = [], set()
        super().__init__(option_strings, dest, PARSER, choices=self._name_parser_map, required=required, help=help, metavar=metavar)

    def add_parser(self, name: str, *, deprecated: bool = False, **kwargs: Any) -> Any:
        """Add a subcommand, and return its parser."""
        aliases = kwargs.pop("aliases", ())
        for taken in [each for each in (name, *aliases) if each in self._name_parser_map]:
            raise ArgumentError(self, _(f"conflicting subparser{'' if taken == name else ' alias'}: %s") % taken)
        if "help" in kwargs:
            self._choices_actions.append(self._ChoicesPseudoAction(name, aliases, kwargs.pop("help")))
        if kwargs.get("prog") is None:
            kwargs["prog"] = f"{self._prog_prefix} {name}"
        parser = self._parser_class(**kwargs)
        self._name_parser_map.update(dict.fromkeys((name, *aliases), parser))
        self._deprecated.update((name, *aliases) if deprecated else ())
        return parser

    def _get_subactions(self) -> list[Any]:
        return self._choices_actions

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        name, *rest = values
        if self.dest is not SUPPRESS:
            setattr(namespace, self.dest, name)
        if name not in self._name_parser_map:
            details = {"parser_name": name, "choices": ", ".join(self._name_parser_map)}
            raise ArgumentError(self, _("unknown parser %(parser_name)r (choices: %(choices)s)") % details)
        if name in self._deprecated:
            parser._warning(_("command '%(parser_name)s' is deprecated") % {"parser_name": name})
        # A fresh namespace lets the subcommand's defaults replace the main parser's.
        found, unknown = self._name_parser_map[name].parse_known_args(rest, None)
        for key, value in vars(found).items():
            setattr(namespace, key, value)
        if unknown:
            vars(namespace).setdefault(_UNRECOGNIZED_ARGS_ATTR, []).extend(unknown)


class FileType:
    """A type function that opens a file. The name "-" is standard input or output."""

    def __init__(self, mode: str = "r", bufsize: int = -1, encoding: Any = None, errors: Any = None) -> None:
        self._mode, self._bufsize, self._encoding, self._errors = mode, bufsize, encoding, errors

    def __call__(self, string: str) -> Any:
        if string == "-":
            if not set(self._mode) & set("rwax"):
                raise ValueError(_('argument "-" with mode %r') % self._mode)
            stream = sys.stdin if "r" in self._mode else sys.stdout
            return stream.buffer if "b" in self._mode else stream
        try:
            return open(string, self._mode, self._bufsize, self._encoding, self._errors)
        except OSError as error:
            raise ArgumentTypeError(_("can't open '%(filename)s': %(error)s") % {"filename": string, "error": error}) from error

    def __repr__(self) -> str:
        named = [f"{name}={value!r}" for name, value in (("encoding", self._encoding), ("errors", self._errors)) if value is not None]
        return f"{type(self).__name__}({', '.join([repr(self._mode), *[repr(self._bufsize)] * (self._bufsize != -1), *named])})"
