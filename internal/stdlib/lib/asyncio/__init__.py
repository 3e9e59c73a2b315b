"""Coroutines, tasks and an event loop, without sockets or subprocesses. Where there is a Lib, asyncio is the Lib's."""

from _asyncio import Future, Task, _get_running_loop, _set_running_loop, current_task, get_event_loop, get_running_loop
from asyncio import coroutines, events, exceptions, futures, locks, queues, runners, taskgroups, tasks, timeouts
from asyncio.coroutines import *
from asyncio.events import *
from asyncio.exceptions import *
from asyncio.futures import *
from asyncio.locks import *
from asyncio.queues import *
from asyncio.runners import *
from asyncio.taskgroups import *
from asyncio.tasks import *
from asyncio.timeouts import *
from typing import Any

_PARTS = coroutines, events, exceptions, futures, locks, queues, runners, taskgroups, tasks, timeouts
__all__ = [name for part in _PARTS for name in part.__all__]


def __getattr__(name: str) -> Any:
    of_the_lib = name.startswith(("open_", "start_", "create_subprocess", "Stream", "subprocess")) or name.endswith(("Protocol", "Transport"))
    advice = ": pitu's own asyncio has no sockets or subprocesses; set PITU_LIB to the folder that holds CPython 3.13's os.py"
    raise AttributeError(f"module 'asyncio' has no attribute {name!r}{advice * of_the_lib}")
