"""Parses a command line by the definitions of its arguments, and writes its help."""

from __future__ import annotations

import sys as _sys
from _argparse_actions import (
    _UNRECOGNIZED_ARGS_ATTR,
    ONE_OR_MORE,
    OPTIONAL,
    PARSER,
    REMAINDER,
    SUPPRESS,
    ZERO_OR_MORE,
    Action,
    ArgumentError,
    ArgumentTypeError,
    BooleanOptionalAction,
    FileType,
    Namespace,
    _,
    _AppendAction,
    _AppendConstAction,
    _AttributeHolder,
    _copy_items,
    _CountAction,
    _deprecated,
    _ExtendAction,
    _get_action_name,
    _HelpAction,
    _StoreAction,
    _StoreConstAction,
    _StoreFalseAction,
    _StoreTrueAction,
    _SubParsersAction,
    _VersionAction,
)
from _argparse_help import (
    ArgumentDefaultsHelpFormatter,
    HelpFormatter,
    MetavarTypeHelpFormatter,
    RawDescriptionHelpFormatter,
    RawTextHelpFormatter,
)
from _ospath import basename as _basename
from typing import Any

__version__ = "1.1"
__all__ = """
    ArgumentParser ArgumentError ArgumentTypeError BooleanOptionalAction FileType HelpFormatter
    ArgumentDefaultsHelpFormatter RawDescriptionHelpFormatter RawTextHelpFormatter MetavarTypeHelpFormatter Namespace
    Action ONE_OR_MORE OPTIONAL PARSER REMAINDER SUPPRESS ZERO_OR_MORE
""".split()

_ACTIONS = {
    None: _StoreAction,
    "store": _StoreAction,
    "store_const": _StoreConstAction,
    "store_true": _StoreTrueAction,
    "store_false": _StoreFalseAction,
    "append": _AppendAction,
    "append_const": _AppendConstAction,
    "extend": _ExtendAction,
    "count": _CountAction,
    "help": _HelpAction,
    "version": _VersionAction,
    "parsers": _SubParsersAction,
}


class _NegativeNumbers:
    """Recognises a negative number, with the interface of a regular expression."""

    @staticmethod
    def match(word: str) -> bool:
        whole, point, fraction = word[1:].partition(".")
        return word[:1] == "-" and (whole + fraction).isdecimal() and bool(fraction or not point)


class _ActionsContainer:
    """What parsers and their groups share: the definitions of arguments."""

    def __init__(self, description: Any, prefix_chars: str, argument_default: Any, conflict_handler: str) -> None:
        super().__init__()
        self.description, self.prefix_chars = description, prefix_chars
        self.argument_default, self.conflict_handler = argument_default, conflict_handler
        self._registries: dict[str, Any] = {"action": dict(_ACTIONS)}
        self._actions: list[Any] = []
        self._option_string_actions: dict[str, Any] = {}
        self._action_groups: list[Any] = []
        self._mutually_exclusive_groups: list[Any] = []
        self._defaults: dict[str, Any] = {}
        self._negative_number_matcher, self._has_negative_number_optionals = _NegativeNumbers, []
        self._get_handler()

    def register(self, registry_name: str, value: Any, object: Any) -> None:
        """Give a name to an action class or a type function."""
        self._registries.setdefault(registry_name, {})[value] = object

    def _registry_get(self, registry_name: str, value: Any, default: Any = None) -> Any:
        return self._registries[registry_name].get(value, default)

    def set_defaults(self, **kwargs: Any) -> None:
        """Set defaults by destination, also where there is no such argument."""
        self._defaults.update(kwargs)
        for action in self._actions:
            action.default = kwargs.get(action.dest, action.default)

    def get_default(self, dest: str) -> Any:
        """Return the default of a destination."""
        own = [action.default for action in self._actions if action.dest == dest and action.default is not None]
        return own[0] if own else self._defaults.get(dest)

    def add_argument(self, *args: Any, **kwargs: Any) -> Any:
        """Define an argument, by its name or by the spellings of its option, and return its Action."""
        if len(args) > 1 or args and args[0][0] in self.prefix_chars:
            settings = self._get_optional_kwargs(*args, **kwargs)
        elif args and "dest" in kwargs:
            raise ValueError("dest supplied twice for positional argument")
        else:
            settings = self._get_positional_kwargs(*args, **kwargs)
        if settings["dest"] in self._defaults or self.argument_default is not None:
            settings.setdefault("default", self._defaults.get(settings["dest"], self.argument_default))
        make = self._pop_action_class(settings)
        if not callable(make):
            raise ValueError(f'unknown action "{make}"')
        action = make(**settings)
        convert = self._registry_get("type", action.type, action.type)
        if not callable(convert):
            raise ValueError(f"{convert!r} is not callable")
        if convert is FileType:
            raise ValueError(f"{convert!r} is a FileType class object, instance of it must be passed")
        if hasattr(self, "_get_formatter") and (isinstance(action.metavar, tuple) or action.nargs not in (None, 0)):
            try:
                self._get_formatter()._format_args(action, None)
            except TypeError:
                raise ValueError("length of metavar tuple does not match nargs") from None
        return self._add_action(action)

    def _get_positional_kwargs(self, dest: str, **kwargs: Any) -> dict[str, Any]:
        if "required" in kwargs:
            raise TypeError(_("'required' is an invalid argument for positionals"))
        nargs = kwargs.get("nargs")
        if nargs != OPTIONAL and (nargs != ZERO_OR_MORE or "default" not in kwargs):
            kwargs["required"] = True
        return {**kwargs, "dest": dest, "option_strings": []}

    def _get_optional_kwargs(self, *args: str, **kwargs: Any) -> dict[str, Any]:
        for option in args:
            if option[0] not in self.prefix_chars:
                complaint = _("invalid option string %(option)r: must start with a character %(prefix_chars)r")
                raise ValueError(complaint % {"option": option, "prefix_chars": self.prefix_chars})
        if kwargs.get("dest") is None:
            chosen = next((option for option in args if option[1:] and option[1] in self.prefix_chars), args[0])
            kwargs["dest"] = chosen.lstrip(self.prefix_chars).replace("-", "_")
            if not kwargs["dest"]:
                raise ValueError(_("dest= is required for options like %r") % args[-1])
        return {**kwargs, "option_strings": list(args)}

    def _pop_action_class(self, kwargs: dict[str, Any], default: Any = None) -> Any:
        name = kwargs.pop("action", default)
        return self._registry_get("action", name, name)

    def add_argument_group(self, *args: Any, **kwargs: Any) -> Any:
        """Return a group whose arguments have a section of their own in the help."""
        self._action_groups.append(group := _ArgumentGroup(self, *args, **kwargs))
        return group

    def add_mutually_exclusive_group(self, **kwargs: Any) -> Any:
        """Return a group of whose arguments only one may be given."""
        self._mutually_exclusive_groups.append(group := _MutuallyExclusiveGroup(self, **kwargs))
        return group

    def _add_action(self, action: Any) -> Any:
        self._check_conflict(action)
        action.container = self
        self._actions.append(action)
        self._option_string_actions.update(dict.fromkeys(action.option_strings, action))
        if any(map(self._negative_number_matcher.match, action.option_strings)):
            self._has_negative_number_optionals[:] = [True]
        return action

    def _remove_action(self, action: Any) -> None:
        self._actions.remove(action)

    def _add_container_actions(self, container: Any) -> None:
        """Take over the arguments of a parent parser, in groups like its own."""
        titled = {group.title: group for group in self._action_groups}
        twins, homes = {container: self}, {}
        for group in container._action_groups:
            if group.title not in titled:
                titled[group.title] = self.add_argument_group(
                    title=group.title, description=group.description, conflict_handler=group.conflict_handler
                )
            twins[group] = titled[group.title]
        for group in container._mutually_exclusive_groups:
            twins[group] = twins.get(group._container, self).add_mutually_exclusive_group(required=group.required)
        for group in *container._action_groups, *container._mutually_exclusive_groups:
            homes.update(dict.fromkeys(group._group_actions, twins[group]))
        for action in container._actions:
            homes.get(action, self)._add_action(action)

    def _get_handler(self) -> Any:
        handler = getattr(self, f"_handle_conflict_{self.conflict_handler}", None)
        if handler is None:
            raise ValueError(_("invalid conflict_resolution value: %r") % self.conflict_handler)
        return handler

    def _check_conflict(self, action: Any) -> None:
        taken = self._option_string_actions
        if clashes := [(option, taken[option]) for option in action.option_strings if option in taken]:
            self._get_handler()(action, clashes)

    def _handle_conflict_error(self, action: Any, conflicting_actions: Any) -> None:
        options = [option for option, _earlier in conflicting_actions]
        raise ArgumentError(action, f"conflicting option string{'s' * (len(options) > 1)}: {', '.join(options)}")

    def _handle_conflict_resolve(self, action: Any, conflicting_actions: Any) -> None:
        for option, earlier in conflicting_actions:
            self._option_string_actions.pop(option, None)
            earlier.option_strings.remove(option)
            if not earlier.option_strings:
                earlier.container._remove_action(earlier)


class _ArgumentGroup(_ActionsContainer):
    def __init__(self, container: Any, title: Any = None, description: Any = None, **kwargs: Any) -> None:
        inherited = {name: getattr(container, name) for name in ("prefix_chars", "argument_default", "conflict_handler")}
        super().__init__(description, **inherited | kwargs)
        self.title, self._group_actions = title, []
        shared = "_registries _actions _option_string_actions _defaults _has_negative_number_optionals _mutually_exclusive_groups"
        for name in shared.split():
            setattr(self, name, getattr(container, name))

    def _add_action(self, action: Any) -> Any:
        self._group_actions.append(action := super()._add_action(action))
        return action

    def _remove_action(self, action: Any) -> None:
        super()._remove_action(action)
        self._group_actions.remove(action)

    def add_argument_group(self, *args: Any, **kwargs: Any) -> Any:
        _deprecated("Nesting argument groups is deprecated.")
        return super().add_argument_group(*args, **kwargs)


class _MutuallyExclusiveGroup(_ArgumentGroup):
    def __init__(self, container: Any, required: bool = False) -> None:
        super().__init__(container)
        self._container, self.required = container, required

    def _add_action(self, action: Any) -> Any:
        if action.required:
            raise ValueError(_("mutually exclusive arguments must be optional"))
        self._group_actions.append(action := self._container._add_action(action))
        return action

    def _remove_action(self, action: Any) -> None:
        self._container._remove_action(action)
        self._group_actions.remove(action)

    def add_mutually_exclusive_group(self, *args: Any, **kwargs: Any) -> Any:
        _deprecated("Nesting mutually exclusive groups is deprecated.")
        return super().add_mutually_exclusive_group(*args, **kwargs)


# The words of a command line are classed in a string with a letter for each: O for an option, A for any other
# argument, and - for the "--" after which there are no more options.

_BOUNDS = {None: (1, 1), OPTIONAL: (0, 1), ZERO_OR_MORE: (0, _sys.maxsize), ONE_OR_MORE: (1, _sys.maxsize), SUPPRESS: (0, 0)}


def _spans(action: Any, kinds: str, start: int) -> Any:
    """Return, longest first, the places at which an argument's words could end."""
    nargs, takes = action.nargs, "A" if action.option_strings else "A-"
    if nargs in (REMAINDER, PARSER):
        end = kinds.index("-", start) if action.option_strings and "-" in kinds[start:] else len(kinds)
        first = start if nargs == REMAINDER else start + 1 + (kinds[start : start + 1] == "-" in takes)
        return range(end, first - 1, -1) if nargs == REMAINDER or kinds[first - 1 : first] == "A" else ()
    fewest, most = _BOUNDS.get(nargs) or (nargs, nargs)
    ends, count = [start] * (fewest == 0), 0
    for i in range(start, len(kinds)):
        count += kinds[i] == "A"
        if kinds[i] not in takes or count > most:
            break
        if count >= fewest:
            ends.append(i + 1)
    return ends[::-1]


def _share(actions: list[Any], kinds: str, start: int, hopeless: set[Any]) -> Any:
    """Return how many words each argument gets, the earlier ones taking all that they can, or None."""
    if not actions:
        return []
    if (len(actions), start) not in hopeless:
        for end in _spans(actions[0], kinds, start):
            if (rest := _share(actions[1:], kinds, end, hopeless)) is not None:
                return [end - start, *rest]
        hopeless.add((len(actions), start))
    return None


class _Reading:
    """One pass over a command line."""

    def __init__(self, parser: Any, words: list[str], namespace: Any) -> None:
        self.parser, self.words, self.namespace = parser, words, namespace
        end = words.index("--") if "--" in words else len(words)
        self.options = {i: found for i in range(end) if (found := parser._parse_optional(words[i])) is not None}
        self.kinds = "".join(["O" if i in self.options else "-" if i == end else "A" for i in range(len(words))])
        self.positionals, self.unknown = parser._get_positional_actions(), []
        self.met, self.given, self.warned = set(), set(), set()

    def act(self, action: Any, words: list[str], option: Any = None) -> None:
        parser = self.parser
        if action.deprecated and (option or words) and (name := option or action.dest) not in self.warned:
            self.warned.add(name)
            parser._warning(_(f"{'option' if option else 'argument'} '%s' is deprecated") % name)
        self.met.add(action)
        values = parser._get_values(action, words)
        if values is not action.default:
            self.given.add(action)
            for group in parser._mutually_exclusive_groups:
                for rival in group._group_actions if action in group._group_actions else ():
                    if rival is not action and rival in self.given:
                        raise ArgumentError(action, _("not allowed with argument %s") % _get_action_name(rival))
        if values is not SUPPRESS:
            action(parser, self.namespace, values, option)

    def take_positionals(self, at: int) -> int:
        counts = self.parser._match_arguments_partial(self.positionals, self.kinds[at:])
        for action, count in zip(self.positionals, counts, strict=False):
            self.act(action, self.words[at : at + count])
            at += count
        del self.positionals[: len(counts)]
        return at

    def take_option(self, at: int) -> int:
        """Act on the option in a word, or on the several that it runs together, and return where their values end."""
        parser, found, end = self.parser, [], at + 1
        action, option, separator, attached = self.options[at]
        while action is not None and attached is not None and (count := parser._match_argument(action, "A")) != 1:
            if count or option[1] in parser.prefix_chars or not attached or separator or attached[0] in parser.prefix_chars:
                raise ArgumentError(action, _("ignored explicit argument %r") % attached)
            found.append((action, [], option))
            option, rest = option[0] + attached[0], attached[1:]
            action = parser._option_string_actions.get(option)
            separator, attached = rest[:1] == "=", rest.removeprefix("=") if rest else None
            if action is None:
                self.unknown.append(option + rest)
        if action is not None:
            end += parser._match_argument(action, self.kinds[end:]) if attached is None else 0
            found.append((action, self.words[at + 1 : end] if attached is None else [attached], option))
        elif not found:
            self.unknown.append(self.words[at])
        for each in found:
            self.act(*each)
        return end

    def run(self) -> list[str]:
        at = 0
        while (upcoming := self.kinds.find("O", at)) >= 0:
            # Positionals that could be empty wait, if an option is next, for the words that may follow it.
            if upcoming > at and (after := self.take_positionals(at)) > at:
                at = after
            else:
                self.unknown += self.words[at:upcoming]
                at = self.take_option(upcoming)
        self.unknown += self.words[self.take_positionals(at) :]
        self.check()
        return self.unknown

    def check(self) -> None:
        """Convert the defaults that are text, and complain of what is missing."""
        parser, namespace = self.parser, self.namespace
        absent = [action for action in parser._actions if action not in self.met]
        for action in absent:
            if not action.required and isinstance(action.default, str) and getattr(namespace, action.dest, None) is action.default:
                setattr(namespace, action.dest, parser._get_value(action, action.default))
        if missing := [_get_action_name(action) for action in absent if action.required]:
            raise ArgumentError(None, _("the following arguments are required: %s") % ", ".join(missing))
        for group in parser._mutually_exclusive_groups:
            if group.required and self.given.isdisjoint(group._group_actions):
                names = [_get_action_name(action) for action in group._group_actions if action.help is not SUPPRESS]
                raise ArgumentError(None, _("one of the arguments %s is required") % " ".join(names))


def _identity(string: str) -> str:
    return string


class _Changed:
    """Sets attributes for the length of a with statement."""

    def __init__(self, targets: list[Any], **values: Any) -> None:
        self.before = [(target, name, getattr(target, name)) for target in targets for name in values]
        for target, name, _old in self.before:
            setattr(target, name, values[name])

    def __enter__(self) -> None:
        pass

    def __exit__(self, *details: Any) -> None:
        for target, name, old in self.before:
            setattr(target, name, old)


class ArgumentParser(_AttributeHolder, _ActionsContainer):
    """Turns a command line into a Namespace. On a fault it writes the usage and a message, and exits with status 2."""

    def __init__(
        self,
        prog: Any = None,
        usage: Any = None,
        description: Any = None,
        epilog: Any = None,
        parents: Any = (),
        formatter_class: Any = HelpFormatter,
        prefix_chars: str = "-",
        fromfile_prefix_chars: Any = None,
        argument_default: Any = None,
        conflict_handler: str = "error",
        add_help: bool = True,
        allow_abbrev: bool = True,
        exit_on_error: bool = True,
    ) -> None:
        _ActionsContainer.__init__(self, description, prefix_chars, argument_default, conflict_handler)
        self.prog, self.usage, self.epilog = _basename(_sys.argv[0]) if prog is None else prog, usage, epilog
        self.formatter_class, self.fromfile_prefix_chars = formatter_class, fromfile_prefix_chars
        self.add_help, self.allow_abbrev, self.exit_on_error = add_help, allow_abbrev, exit_on_error
        self._positionals, self._optionals = self.add_argument_group(_("positional arguments")), self.add_argument_group(_("options"))
        self._subparsers: Any = None
        self.register("type", None, _identity)
        if add_help:
            dash = "-" if "-" in prefix_chars else prefix_chars[0]
            self.add_argument(f"{dash}h", f"{dash}{dash}help", action="help", default=SUPPRESS, help=_("show this help message and exit"))
        for parent in parents:
            if not isinstance(parent, ArgumentParser):
                raise TypeError("parents must be a list of ArgumentParser")
            self._add_container_actions(parent)
            self._defaults.update(parent._defaults)

    def _get_kwargs(self) -> list[Any]:
        return [(name, getattr(self, name)) for name in "prog usage description formatter_class conflict_handler add_help".split()]

    def add_subparsers(self, **kwargs: Any) -> Any:
        """Define the subcommand argument, and return the object whose add_parser() adds each subcommand."""
        if self._subparsers is not None:
            raise ArgumentError(None, _("cannot have multiple subparser arguments"))
        self._subparsers = self._positionals
        if kwargs.keys() & {"title", "description"}:
            self._subparsers = self.add_argument_group(kwargs.pop("title", _("subcommands")), kwargs.pop("description", None))
        if kwargs.get("prog") is None:
            page = self._get_formatter()
            page.add_usage(self.usage, self._get_positional_actions(), self._mutually_exclusive_groups, "")
            kwargs["prog"] = page.format_help().strip()
        make = self._pop_action_class(kwargs, "parsers")
        return self._subparsers._add_action(make(option_strings=[], **{"parser_class": type(self), **kwargs}))

    def _add_action(self, action: Any) -> Any:
        (self._optionals if action.option_strings else self._positionals)._add_action(action)
        return action

    def _get_optional_actions(self) -> list[Any]:
        return [action for action in self._actions if action.option_strings]

    def _get_positional_actions(self) -> list[Any]:
        return [action for action in self._actions if not action.option_strings]

    def _whole(self, namespace: Any, unknown: list[str]) -> Any:
        if unknown:
            message = _("unrecognized arguments: %s") % " ".join(unknown)
            if not self.exit_on_error:
                raise ArgumentError(None, message)
            self.error(message)
        return namespace

    def parse_args(self, args: Any = None, namespace: Any = None) -> Any:
        """Return the values on a command line, by default the program's own."""
        return self._whole(*self.parse_known_args(args, namespace))

    def parse_intermixed_args(self, args: Any = None, namespace: Any = None) -> Any:
        """Like parse_args(), but options may stand anywhere among the words of a positional argument."""
        return self._whole(*self.parse_known_intermixed_args(args, namespace))

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """Return the values on a command line, and a list of the words that were not understood."""
        words, namespace = _sys.argv[1:] if args is None else list(args), Namespace() if namespace is None else namespace
        own = [(action.dest, action.default) for action in self._actions if action.dest is not SUPPRESS and action.default is not SUPPRESS]
        for dest, default in *own, *self._defaults.items():
            if not hasattr(namespace, dest):
                setattr(namespace, dest, default)
        try:
            namespace, words = self._parse_known_args(words, namespace)
        except ArgumentError as fault:
            if not self.exit_on_error:
                raise
            self.error(str(fault))
        if hasattr(namespace, _UNRECOGNIZED_ARGS_ATTR):  # a subcommand left these
            words += getattr(namespace, _UNRECOGNIZED_ARGS_ATTR)
            delattr(namespace, _UNRECOGNIZED_ARGS_ATTR)
        return namespace, words

    def parse_known_intermixed_args(self, args: Any = None, namespace: Any = None) -> Any:
        """Like parse_known_args(), but the options are read first, and the positional arguments from what is left."""
        positionals, groups = self._get_positional_actions(), self._mutually_exclusive_groups
        for action in positionals:
            if action.nargs in (PARSER, REMAINDER):
                raise TypeError(f"parse_intermixed_args: positional arg with nargs={action.nargs}")
            if any(action in group._group_actions for group in groups):
                raise TypeError("parse_intermixed_args: positional in mutuallyExclusiveGroup")
        with _Changed([self], usage=self.format_usage()[7:] if self.usage is None else self.usage):
            with _Changed(positionals, nargs=SUPPRESS, default=SUPPRESS):
                namespace, rest = self.parse_known_args(args, namespace)
            for action in positionals:
                if getattr(namespace, action.dest, None) == []:  # an option with the same destination left that
                    from _warnings import warn

                    warn(f"Do not expect {action.dest} in {namespace}", stacklevel=2)
                    delattr(namespace, action.dest)
            with _Changed(self._get_optional_actions() + groups, required=False):
                return self.parse_known_args(rest, namespace)

    def _parse_known_args(self, arg_strings: list[str], namespace: Any) -> Any:
        words = arg_strings if self.fromfile_prefix_chars is None else self._read_args_from_files(arg_strings)
        return namespace, _Reading(self, words, namespace).run()

    def _read_args_from_files(self, arg_strings: Any) -> list[str]:
        words = []
        for word in arg_strings:
            if not word or word[0] not in self.fromfile_prefix_chars:
                words.append(word)
                continue
            try:
                with open(word[1:], encoding=_sys.getfilesystemencoding(), errors=_sys.getfilesystemencodeerrors()) as file:
                    lines = file.read().splitlines()
            except OSError as error:
                raise ArgumentError(None, str(error)) from error
            words += self._read_args_from_files([each for line in lines for each in self.convert_arg_line_to_args(line)])
        return words

    def convert_arg_line_to_args(self, arg_line: str) -> Any:
        """Return the words on a line of a file of arguments: by default, the line itself."""
        return [arg_line]

    def _match_argument(self, action: Any, arg_strings_pattern: str) -> int:
        """Return how many of the coming words an option takes."""
        for end in _spans(action, arg_strings_pattern, 0):
            return end
        wanted = {None: "one argument", OPTIONAL: "at most one argument", ONE_OR_MORE: "at least one argument"}
        raise ArgumentError(action, _("expected " + wanted.get(action.nargs, f"{action.nargs} argument{'s' * (action.nargs != 1)}")))

    def _match_arguments_partial(self, actions: list[Any], arg_strings_pattern: str) -> list[int]:
        """Return how many words each gets, for as many of the positional arguments as can be satisfied."""
        shares = (_share(actions[:count], arg_strings_pattern, 0, set()) for count in range(len(actions), -1, -1))
        return next(share for share in shares if share is not None)

    def _parse_optional(self, arg_string: str) -> Any:
        """Return None for a word that is no option, or else (action, option, separator, attached value)."""
        known, word = self._option_string_actions, arg_string
        if word in known:
            return known[word], word, None, None
        if len(word) < 2 or word[0] not in self.prefix_chars:
            return None
        option, equals, value = word.partition("=")
        if equals and option in known:
            return known[option], option, equals, value
        candidates = self._get_option_tuples(word)
        if len(candidates) > 1:
            details = {"option": word, "matches": ", ".join([candidate[1] for candidate in candidates])}
            raise ArgumentError(None, _("ambiguous option: %(option)s could match %(matches)s") % details)
        if candidates:
            return candidates[0]
        is_number = self._negative_number_matcher.match(word) and not self._has_negative_number_optionals
        return None if is_number or " " in word else (None, word, None, None)

    def _get_option_tuples(self, option_string: str) -> list[Any]:
        """Return the options that a word may abbreviate, or that it may run together with a value."""
        word, known = option_string, self._option_string_actions.items()
        if word[1] not in self.prefix_chars:
            fitting = [(action, option) for option, action in known if option == word[:2] or option.startswith(word)]
            return [(*pair, "", word[2:]) if pair[1] == word[:2] else (*pair, None, None) for pair in fitting]
        start, equals, value = word.partition("=")
        tail = (equals, value) if equals else (None, None)
        return [(action, option, *tail) for option, action in known if self.allow_abbrev and option.startswith(start)]

    def _get_values(self, action: Any, arg_strings: list[str]) -> Any:
        nargs, words = action.nargs, arg_strings
        if not action.option_strings and nargs not in (PARSER, REMAINDER) and "--" in words:
            words.remove("--")
        if nargs == SUPPRESS:
            return SUPPRESS
        if not words and nargs == OPTIONAL:
            fallback = action.const if action.option_strings else action.default
            if not isinstance(fallback, str):
                return fallback
            words = [fallback]
        elif not words and nargs == ZERO_OR_MORE and not action.option_strings and action.default is not None:
            self._check_value(action, action.default)
            return action.default
        values = [self._get_value(action, word) for word in words]
        for value in () if nargs == REMAINDER else values[:1] if nargs == PARSER else values:
            self._check_value(action, value)
        return values[0] if len(values) == 1 and nargs in (None, OPTIONAL) else values

    def _get_value(self, action: Any, arg_string: str) -> Any:
        convert = self._registry_get("type", action.type, action.type)
        if not callable(convert):
            raise ArgumentError(action, _("%r is not callable") % convert)
        try:
            return convert(arg_string)
        except ArgumentTypeError as refusal:
            raise ArgumentError(action, str(refusal))  # noqa: B904
        except (TypeError, ValueError):
            details = {"type": getattr(action.type, "__name__", repr(action.type)), "value": arg_string}
            raise ArgumentError(action, _("invalid %(type)s value: %(value)r") % details)  # noqa: B904

    def _check_value(self, action: Any, value: Any) -> None:
        if action.choices is not None and value not in action.choices:
            details = {"value": value, "choices": ", ".join(map(repr, action.choices))}
            raise ArgumentError(action, _("invalid choice: %(value)r (choose from %(choices)s)") % details)

    def _get_formatter(self) -> Any:
        return self.formatter_class(prog=self.prog)

    def _usage_page(self) -> Any:
        page = self._get_formatter()
        page.add_usage(self.usage, self._actions, self._mutually_exclusive_groups)
        return page

    def format_usage(self) -> str:
        """Return the lines that sum up the command line."""
        return self._usage_page().format_help()

    def format_help(self) -> str:
        """Return the whole help."""
        page = self._usage_page()
        page.add_text(self.description)
        for group in self._action_groups:
            page.start_section(group.title)
            page.add_text(group.description)
            page.add_arguments(group._group_actions)
            page.end_section()
        page.add_text(self.epilog)
        return page.format_help()

    def print_usage(self, file: Any = None) -> None:
        """Write the usage, by default to standard output."""
        self._print_message(self.format_usage(), _sys.stdout if file is None else file)

    def print_help(self, file: Any = None) -> None:
        """Write the help, by default to standard output."""
        self._print_message(self.format_help(), _sys.stdout if file is None else file)

    def _print_message(self, message: Any, file: Any = None) -> None:
        try:
            if message:
                (file or _sys.stderr).write(message)
        except (AttributeError, OSError):  # there is nowhere to write
            pass

    def _warning(self, message: str) -> None:
        self._print_message(_("%(prog)s: warning: %(message)s\n") % {"prog": self.prog, "message": message}, _sys.stderr)

    def exit(self, status: int = 0, message: Any = None) -> None:
        """Write a message to standard error, and end the program."""
        if message:
            self._print_message(message, _sys.stderr)
        _sys.exit(status)

    def error(self, message: str) -> None:
        """Write the usage and a message to standard error, and end the program with status 2."""
        self.print_usage(_sys.stderr)
        self.exit(2, _("%(prog)s: error: %(message)s\n") % {"prog": self.prog, "message": message})
