"""Identifiers made of the time, as libuuid offers them to the programs that import this."""

from uuid import _generate_time_safe as generate_time_safe

has_uuid_generate_time_safe = 1
