"""The formatters of argparse, which lay out the usage and the help."""

from _argparse_actions import ONE_OR_MORE, OPTIONAL, PARSER, REMAINDER, SUPPRESS, ZERO_OR_MORE, _
from typing import Any

__name__ = "argparse"

# For each nargs: how many metavars it shows, and their layout.
_LAYOUTS = {
    None: (1, "%s"),
    OPTIONAL: (1, "[%s]"),
    ZERO_OR_MORE: (1, "[%s ...]"),
    ONE_OR_MORE: (2, "%s [%s ...]"),
    PARSER: (1, "%s ..."),
}


def _pack(words: list[str], start: int, indent: int, width: int) -> list[str]:
    """Return lines of as many words as fit. The first line begins at the column start, and the others at indent."""
    lines: list[str] = []
    for word in words:
        if lines and (start if len(lines) == 1 else indent) + len(lines[-1]) + 1 + len(word) <= width:
            lines[-1] += " " + word
        else:
            lines.append(word)
    return lines


class HelpFormatter:
    """Gathers the parts of a help message, and lays them out in two columns."""

    class _Section:
        def __init__(self, formatter: Any, parent: Any, heading: Any = None) -> None:
            self.formatter, self.parent, self.heading = formatter, parent, heading
            self.items: list[Any] = []  # functions and their arguments, called once the widths are known

        def format_help(self) -> str:
            page, nested = self.formatter, self.parent is not None
            outer = page._current_indent
            if nested:
                page._indent()
            body = page._join_parts([render(*args) for render, args in self.items])
            if nested:
                page._dedent()
            titled = self.heading is not None and self.heading is not SUPPRESS
            title = " " * outer + _("%(heading)s:") % {"heading": self.heading} + "\n" if titled else ""
            return body and f"\n{title}{body}\n"

    def __init__(self, prog: str, indent_increment: int = 2, max_help_position: int = 24, width: Any = None) -> None:
        if width is None:
            from shutil import get_terminal_size

            width = get_terminal_size().columns - 2
        self._prog, self._indent_increment, self._width = prog, indent_increment, width
        self._max_help_position = min(max_help_position, max(width - 20, 2 * indent_increment))
        self._current_indent = self._level = self._action_max_length = 0
        self._root_section = self._current_section = self._Section(self, None)

    @property
    def _whitespace_matcher(self) -> Any:
        import re

        return vars(self).get("_whitespace_matcher") or re.compile(r"\s+", re.ASCII)

    @_whitespace_matcher.setter
    def _whitespace_matcher(self, pattern: Any) -> None:
        vars(self)["_whitespace_matcher"] = pattern

    def _indent(self) -> None:
        self._current_indent, self._level = self._current_indent + self._indent_increment, self._level + 1

    def _dedent(self) -> None:
        self._current_indent, self._level = self._current_indent - self._indent_increment, self._level - 1

    def _add_item(self, func: Any, args: Any) -> None:
        self._current_section.items.append((func, args))

    def start_section(self, heading: Any) -> None:
        inner = self._Section(self, self._current_section, heading)
        self._add_item(inner.format_help, [])
        self._current_section = inner
        self._indent()

    def end_section(self) -> None:
        self._dedent()
        self._current_section = self._current_section.parent

    def add_text(self, text: Any) -> None:
        if text is not None and text is not SUPPRESS:
            self._add_item(self._format_text, [text])

    def add_usage(self, usage: Any, actions: Any, groups: Any, prefix: Any = None) -> None:
        if usage is not SUPPRESS:
            self._add_item(self._format_usage, (usage, actions, groups, prefix))

    def add_argument(self, action: Any) -> None:
        if action.help is not SUPPRESS:
            for shown in [action], self._iter_indented_subactions(action):
                ends = [self._current_indent + len(self._format_action_invocation(each)) for each in shown]
                self._action_max_length = max([self._action_max_length, *ends])
            self._add_item(self._format_action, [action])

    def add_arguments(self, actions: Any) -> None:
        for action in actions:
            self.add_argument(action)

    def format_help(self) -> str:
        text = self._root_section.format_help()
        while "\n\n\n" in text:
            text = text.replace("\n\n\n", "\n\n")
        return text and text.strip("\n") + "\n"

    def _join_parts(self, part_strings: Any) -> str:
        return "".join([part for part in part_strings if part and part is not SUPPRESS])

    def _format_usage(self, usage: Any, actions: Any, groups: Any, prefix: Any) -> str:
        prefix = _("usage: ") if prefix is None else prefix
        if usage is not None:
            return f"{prefix}{usage % {'prog': self._prog}}\n\n"
        prog, width = str(self._prog), self._width - self._current_indent
        options, positionals = [a for a in actions if a.option_strings], [a for a in actions if not a.option_strings]
        line = " ".join(filter(None, [prog, self._format_actions_usage(options + positionals, groups)]))
        if len(prefix + line) <= width or not actions:
            return f"{prefix}{line}\n\n"
        first, second = self._get_actions_usage_parts(options, groups), self._get_actions_usage_parts(positionals, groups)
        if len(prefix + prog) <= 0.75 * width:  # the arguments line up after the program's name
            indent = len(prefix + prog) + 1
            first, second = (first, second) if first else (second, [])
            lines = _pack([prog, *first], len(prefix), indent, width) + _pack(second, indent, indent, width)
        else:
            indent = len(prefix)
            lines = _pack(first + second, indent, indent, width)
            lines = [prog, *(lines if len(lines) < 2 else _pack(first, indent, indent, width) + _pack(second, indent, indent, width))]
        return prefix + ("\n" + " " * indent).join(lines) + "\n\n"

    def _format_actions_usage(self, actions: Any, groups: Any) -> str:
        return " ".join(self._get_actions_usage_parts(actions, groups))

    def _usage_of(self, action: Any, grouped: bool) -> str:
        if not action.option_strings:
            text = self._format_args(action, self._get_default_metavar_for_positional(action))
            return text[1:-1] if grouped and text[:1] + text[-1:] == "[]" else text
        if action.nargs == 0:
            text = action.format_usage()
        else:
            text = f"{action.option_strings[0]} {self._format_args(action, self._get_default_metavar_for_optional(action))}"
        return text if action.required or grouped else f"[{text}]"

    def _get_actions_usage_parts(self, actions: Any, groups: Any) -> list[str]:
        """Return the words of the usage. A group is marked only if its members stand together."""
        spans = {}
        for group in groups:
            members = group._group_actions
            if not members:
                raise ValueError(f"empty group {group}")
            start = actions.index(members[0]) if members[0] in actions else len(actions)
            if actions[start : start + len(members)] == members:
                spans[start, start + len(members)] = group
        parts = [
            None if action.help is SUPPRESS else self._usage_of(action, any(start <= i < end for start, end in spans))
            for i, action in enumerate(actions)
        ]
        parted = set()
        for start, end in sorted(spans, reverse=True):
            shown = [i for i in range(start, end) if parts[i] is not None]
            opening, closing = "[]" if not spans[start, end].required else "()" if len(shown) > 1 else ("", "")
            if shown:
                parts[shown[0]] = f"{opening}{parts[shown[0]]}"
                parts[shown[-1]] = f"{parts[shown[-1]]}{closing}"
            for i in set(shown[:-1]) - parted:
                parts[i] = f"{parts[i]} |"
            parted.update(shown[:-1])
        return [part for part in parts if part is not None]

    def _format_text(self, text: str) -> str:
        text = text % {"prog": self._prog} if "%(prog)" in text else text
        return self._fill_text(text, max(self._width - self._current_indent, 11), " " * self._current_indent) + "\n\n"

    def _format_action(self, action: Any) -> str:
        column = min(self._action_max_length + 2, self._max_help_position)
        head = " " * self._current_indent + self._format_action_invocation(action)
        wording = self._expand_help(action) if action.help and action.help.strip() else ""
        lines = [" " * column + line for line in self._split_lines(wording, max(self._width - column, 11))] if wording else []
        if action.help and len(head) + 2 <= column:
            lines[:1] = [head.ljust(column) + "".join(lines[:1])[column:]]
        else:
            lines.insert(0, head)
        return "\n".join(lines) + "\n" + self._join_parts([self._format_action(sub) for sub in self._iter_indented_subactions(action)])

    def _format_action_invocation(self, action: Any) -> str:
        if not action.option_strings:
            (name,) = self._metavar_formatter(action, self._get_default_metavar_for_positional(action))(1)
            return name
        names = ", ".join(action.option_strings)
        return names if action.nargs == 0 else f"{names} {self._format_args(action, self._get_default_metavar_for_optional(action))}"

    def _metavar_formatter(self, action: Any, default_metavar: str) -> Any:
        """Return a function that gives the names for so many values."""
        name = action.metavar
        if name is None:
            name = default_metavar if action.choices is None else "{" + ",".join(map(str, action.choices)) + "}"
        return lambda count: name if isinstance(name, tuple) else (name,) * count

    def _format_args(self, action: Any, default_metavar: str) -> str:
        names, nargs = self._metavar_formatter(action, default_metavar), action.nargs
        if nargs in (REMAINDER, SUPPRESS):
            return "..." if nargs == REMAINDER else ""
        if nargs == ZERO_OR_MORE and len(names(1)) == 2:
            return "[%s [%s ...]]" % names(2)
        if not isinstance(nargs, int) and nargs not in [*_LAYOUTS]:
            raise ValueError("invalid nargs value")
        count, layout = _LAYOUTS.get(nargs) or (nargs, " ".join(["%s"] * nargs))
        return layout % names(count)

    def _expand_help(self, action: Any) -> str:
        known = {**vars(action), "prog": self._prog}
        known = {name: getattr(value, "__name__", value) for name, value in known.items() if value is not SUPPRESS}
        if known.get("choices") is not None:
            known["choices"] = ", ".join(map(str, known["choices"]))
        return self._get_help_string(action) % known

    def _iter_indented_subactions(self, action: Any) -> Any:
        if hasattr(action, "_get_subactions"):
            self._indent()
            yield from action._get_subactions()
            self._dedent()

    def _split_lines(self, text: str, width: int) -> list[str]:
        from textwrap import wrap

        return wrap(self._whitespace_matcher.sub(" ", text).strip(), width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "\n".join([indent + line for line in HelpFormatter._split_lines(self, text, width - len(indent))])

    def _get_help_string(self, action: Any) -> str:
        return action.help

    def _get_default_metavar_for_optional(self, action: Any) -> str:
        return action.dest.upper()

    def _get_default_metavar_for_positional(self, action: Any) -> str:
        return action.dest


class RawDescriptionHelpFormatter(HelpFormatter):
    """Keeps the lines of descriptions as they are written."""

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "".join([indent + line for line in text.splitlines(True)])


class RawTextHelpFormatter(RawDescriptionHelpFormatter):
    """Keeps the lines of all the help as they are written."""

    def _split_lines(self, text: str, width: int) -> list[str]:
        return text.splitlines()


class ArgumentDefaultsHelpFormatter(HelpFormatter):
    """Adds each argument's default to its help."""

    def _get_help_string(self, action: Any) -> str:
        text = action.help or ""
        has_default = action.default is not SUPPRESS and (action.option_strings or action.nargs in (OPTIONAL, ZERO_OR_MORE))
        return text + _(" (default: %(default)s)") if has_default and "%(default)" not in text else text


class MetavarTypeHelpFormatter(HelpFormatter):
    """Shows each value by the name of its type."""

    def _get_default_metavar_for_optional(self, action: Any) -> str:
        return action.type.__name__

    _get_default_metavar_for_positional = _get_default_metavar_for_optional
