# Every built-in module imports with no Lib, and has CPython's public names, down to those of its classes.
import sys, warnings
from fnmatch import fnmatchcase
from types import ModuleType

MODULES = """
    __future__ abc collections collections.abc contextlib contextvars copy dataclasses enum functools itertools numbers
    operator traceback types typing warnings weakref keyword dis ast re json csv string textwrap pprint reprlib struct
    array base64 binascii codecs encodings unicodedata html html.entities urllib.parse uuid hashlib hmac secrets zlib gzip
    io heapq bisect math cmath decimal fractions random statistics time datetime calendar zoneinfo sys os os.path stat
    pathlib glob fnmatch tempfile shutil subprocess argparse logging threading queue asyncio sqlite3
"""
# What docs/stdlib.md says is missing, and names that are there by accident or only from a later 3.13.
LEFT_OUT = {
    "os": """
        fork forkpty register_at_fork posix_spawn* POSIX_SPAWN_* setns unshare CLONE_* sched_[gs]etparam sched_param
        sched_[gs]etscheduler sched_get_priority_* sched_rr_* SCHED_* RTLD_* RWF_* MFD_HUGE* TMP_MAX
        O_ASYNC O_DIRECT O_FSYNC O_LARGEFILE O_RSYNC PIDFD_NONBLOCK""",
    "os.path": "ALLOW_MISSING",
    "sys": "*_stack_trampoline* getallocatedblocks getunicodeinternedsize ?etdlopenflags monitoring meta_path path_*",
    "time": "clock_settime* thread_time* pthread_getcpuclockid CLOCK_THREAD_CPUTIME_ID",
    "asyncio": """
        _* *Watcher *_child_watcher *Protocol *Transport *Server *_server Stream* open_* create_subprocess_* *EventLoop*
        IncompleteReadError LimitOverrunError SendfileNotAvailableError""",
    "ast": "IntEnum auto contextmanager nullcontext main",
    "uuid": "Enum Any",
}

# Instances have these on both, but only one keeps them in the class too.
IN_INSTANCES = """
    Random.gauss_next SystemRandom.gauss_next GzipFile.fileobj Context.flags Context.traps Task.task_wakeup
    Cursor.arraysize Cursor.row_factory""".split()

warnings.simplefilter("ignore")
for title in MODULES.split():
    __import__(title)
    module = sys.modules[title]
    names = getattr(module, "__all__", None) or [n for n in dir(module) if n[0] != "_" and not isinstance(getattr(module, n), ModuleType)]
    names = [n for n in sorted(set(names)) if not any(fnmatchcase(n, p) for p in LEFT_OUT.get(title, "").split())]
    print(f"{title}:", *names)
    for name in names:
        if isinstance(cls := getattr(module, name), type):
            inherited = {a for base in cls.__mro__[1:] if base.__module__ == "builtins" for a in dir(base)}
            if members := [a for a in dir(cls) if a[0] != "_" and a not in inherited and f"{name}.{a}" not in IN_INSTANCES]:
                print(f"  {name}:", *members)
