"""UTF-8 with a byte order mark, which is written first and skipped in reading."""

from encodings import _builtin

_builtin.fill(globals(), "utf_8_sig")
