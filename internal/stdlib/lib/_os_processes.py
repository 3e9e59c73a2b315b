"""The functions of os that start programs: the exec and spawn families, and popen."""

import os
from typing import Any

__name__ = "os"


def _execvpe(file: Any, args: Any, env: Any = None) -> None:
    folders: Any = [] if os.path.dirname(file) else os.get_exec_path(env)
    failures = []
    for program in [os.path.join(os.fsencode(folder), os.fsencode(file)) for folder in folders] or [file]:
        try:
            os.execv(program, args) if env is None else os.execve(program, args, env)
        except OSError as error:
            failures.append(error)
    # A program that is there and cannot run says more than one that is missing.
    telling = [error for error in failures if not isinstance(error, (FileNotFoundError, NotADirectoryError))]
    raise telling[0] if telling else failures[-1]


def execvp(file: Any, args: Any) -> None:
    """Replace this process with a program that is looked for on PATH."""
    _execvpe(file, args)


def execvpe(file: Any, args: Any, env: Any) -> None:
    """Like execvp(), with a mapping for the environment."""
    _execvpe(file, args, env)


def execl(file: Any, *args: Any) -> None:
    """Like execv(), with the arguments one by one."""
    os.execv(file, args)


def execle(file: Any, *args: Any) -> None:
    """Like execve(), with the arguments one by one and then the environment."""
    os.execve(file, args[:-1], args[-1])


def execlp(file: Any, *args: Any) -> None:
    """Like execvp(), with the arguments one by one."""
    _execvpe(file, args)


def execlpe(file: Any, *args: Any) -> None:
    """Like execvpe(), with the arguments one by one and then the environment."""
    _execvpe(file, args[:-1], args[-1])


def spawnvpe(mode: int, file: Any, args: Any, env: Any) -> int:
    """Run a program that is looked for on PATH. Return its status with P_WAIT, and otherwise its process id."""
    from subprocess import Popen

    if not isinstance(args, (tuple, list)):
        raise TypeError("argv must be a tuple or a list")
    if not (args and args[0]):
        raise ValueError("argv first element cannot be empty")
    try:
        child = Popen(args, executable=file, env=env, close_fds=False, restore_signals=False)
    except (OSError, ValueError):
        child = Popen("exit 127", shell=True)  # the caller learns of it from the status, as after a fork
    if mode == os.P_WAIT:
        return child.wait()
    child.returncode = 0  # it is the caller's to wait for
    return child.pid


def spawnvp(mode: int, file: Any, args: Any) -> int:
    """Like spawnvpe(), in this process's environment."""
    return spawnvpe(mode, file, args, None)


def spawnve(mode: int, file: Any, args: Any, env: Any) -> int:
    """Like spawnvpe(), with no search of PATH."""
    return spawnvpe(mode, os.path.join(".", os.fsdecode(file)), args, env)


def spawnv(mode: int, file: Any, args: Any) -> int:
    """Like spawnvp(), with no search of PATH."""
    return spawnve(mode, file, args, None)


def spawnl(mode: int, file: Any, *args: Any) -> int:
    """Like spawnv(), with the arguments one by one."""
    return spawnv(mode, file, args)


def spawnle(mode: int, file: Any, *args: Any) -> int:
    """Like spawnve(), with the arguments one by one and then the environment."""
    return spawnve(mode, file, args[:-1], args[-1])


def spawnlp(mode: int, file: Any, *args: Any) -> int:
    """Like spawnvp(), with the arguments one by one."""
    return spawnvp(mode, file, args)


def spawnlpe(mode: int, file: Any, *args: Any) -> int:
    """Like spawnvpe(), with the arguments one by one and then the environment."""
    return spawnvpe(mode, file, args[:-1], args[-1])


def popen(cmd: str, mode: str = "r", buffering: int = -1) -> Any:
    """Run a shell command, and return a file that reads its output or writes its input."""
    from subprocess import PIPE, Popen

    if not isinstance(cmd, str):
        raise TypeError(f"invalid cmd type ({type(cmd)}, expected string)")
    if mode not in ("r", "w"):
        raise ValueError(f"invalid mode {mode!r}")
    if not buffering:
        raise ValueError("popen() does not support unbuffered streams")
    ends = (None, PIPE) if mode == "r" else (PIPE, None)
    child = Popen(cmd, buffering, None, *ends, shell=True, text=True)
    return _wrap_close(child.stdout or child.stdin, child)


class _wrap_close:
    """A pipe whose close() waits for the command, and returns its wait status unless that is zero."""

    def __init__(self, stream: Any, proc: Any) -> None:
        self._stream, self._proc = stream, proc

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def __iter__(self) -> Any:
        return iter(self._stream)

    def close(self) -> Any:
        self._stream.close()
        return self._proc.wait() << 8 or None

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *details: Any) -> None:
        self.close()
