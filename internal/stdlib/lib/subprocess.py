"""Runs other programs, and talks to them through pipes."""

import _io
import _signal
import os
import select
import sys
import time
from _posixsubprocess import fork_exec as _fork_exec
from _thread import allocate_lock as _Lock
from _types import GenericAlias as _GenericAlias
from _warnings import warn as _warn
from time import monotonic as _time
from typing import Any

__all__ = (
    "Popen PIPE STDOUT call check_call getstatusoutput getoutput check_output run CalledProcessError DEVNULL "
    "SubprocessError TimeoutExpired CompletedProcess"
).split()

PIPE, STDOUT, DEVNULL = -1, -2, -3
_mswindows = _USE_POSIX_SPAWN = _USE_VFORK = False
_can_fork_exec = True
_CHUNK = 1 << 15
_READABLE, _WRITABLE = 1, 2

# Children that were still running when their Popen was collected.
_active: list[Any] = []


def _cleanup() -> None:
    for child in list(_active):
        if child._internal_poll(sys.maxsize) is not None and child in _active:
            _active.remove(child)


class SubprocessError(Exception):
    """The base of this module's exceptions."""


_stdout = property(lambda self: self.output, lambda self, value: setattr(self, "output", value), doc="The same as output.")


class CalledProcessError(SubprocessError):
    """A program that was to be checked ended with a status other than zero."""

    stdout = _stdout

    def __init__(self, returncode: int, cmd: Any, output: Any = None, stderr: Any = None) -> None:
        self.returncode, self.cmd, self.output, self.stderr = returncode, cmd, output, stderr

    def __str__(self) -> str:
        if not self.returncode or self.returncode > 0:
            return f"Command '{self.cmd}' returned non-zero exit status {self.returncode:d}."
        from signal import Signals

        number = -self.returncode
        return f"Command '{self.cmd}' died with {repr(Signals(number)) if number in Signals else f'unknown signal {number}'}."


class TimeoutExpired(SubprocessError):
    """A program did not end in time."""

    stdout = _stdout

    def __init__(self, cmd: Any, timeout: Any, output: Any = None, stderr: Any = None) -> None:
        self.cmd, self.timeout, self.output, self.stderr = cmd, timeout, output, stderr

    def __str__(self) -> str:
        return f"Command '{self.cmd}' timed out after {self.timeout} seconds"


class CompletedProcess:
    """What run() returns."""

    __class_getitem__ = classmethod(_GenericAlias)

    def __init__(self, args: Any, returncode: int, stdout: Any = None, stderr: Any = None) -> None:
        self.args, self.returncode, self.stdout, self.stderr = args, returncode, stdout, stderr

    def __repr__(self) -> str:
        names = ["args", "returncode"] + [name for name in ("stdout", "stderr") if getattr(self, name) is not None]
        return f"{type(self).__name__}({', '.join([f'{name}={getattr(self, name)!r}' for name in names])})"

    def check_returncode(self) -> None:
        """Raise CalledProcessError unless the status is zero."""
        if self.returncode:
            raise CalledProcessError(self.returncode, self.args, self.stdout, self.stderr)


def _account_id(who: Any, what: str, module: str, function: str) -> Any:
    if isinstance(who, str):
        who = getattr(__import__(module), function)(who)[2]
    if who is not None and not isinstance(who, int):
        raise TypeError(f"{what} must be a string or an integer, not {type(who)}")
    if who is not None and who < 0:
        raise ValueError(f"{what} ID cannot be negative, got {who}")
    return who


def _identity(user: Any, group: Any, extra_groups: Any) -> Any:
    if isinstance(extra_groups, str):
        raise ValueError("Groups must be a list, not a string")
    groups = None if extra_groups is None else [_account_id(each, "Group", "grp", "getgrnam") for each in extra_groups]
    if groups and max(groups) >= 1 << 32:
        raise ValueError("invalid group id")
    return _account_id(group, "Group", "grp", "getgrnam"), groups, _account_id(user, "User", "pwd", "getpwnam")


def _command(args: Any, executable: Any, shell: bool, env: Any) -> Any:
    """Return the arguments, the program, and the paths at which to look for it."""
    if shell and isinstance(args, os.PathLike):
        raise TypeError("path-like args is not allowed when shell is true")
    argv = [args] if isinstance(args, (str, bytes, os.PathLike)) else list(args)
    if shell:
        argv[:0] = executable or "/bin/sh", "-c"
    program = argv[0] if executable is None else executable
    name = os.fsencode(program)
    return argv, program, [name] if b"/" in name else [os.path.join(os.fsencode(d), name) for d in os.get_exec_path(env)]


def _environment(env: Any) -> Any:
    if env is None:
        return None
    pairs = [(os.fsencode(name), os.fsencode(value)) for name, value in env.items()]
    if any(b"=" in name for name, _ in pairs):
        raise ValueError("illegal environment variable name")
    return [b"=".join(pair) for pair in pairs]


class _PopenSelector:
    """As much of selectors.PollSelector as communicate() needs. Libraries of green threads put their own here."""

    def __init__(self) -> None:
        self._poll = select.poll()
        self.unregister = self._poll.unregister

    def register(self, fd: int, events: int) -> None:
        self._poll.register(fd, select.POLLIN if events == _READABLE else select.POLLOUT)

    def select(self, timeout: Any) -> Any:
        return [((fd,), events) for fd, events in self._poll.poll(None if timeout is None else timeout * 1000)]


def _write_some(fd: int, data: Any) -> int:
    """Write to a pipe that has some room, without waiting for more."""
    if len(data) <= select.PIPE_BUF:
        return os.write(fd, data)
    os.set_blocking(fd, False)
    try:
        return os.write(fd, data)
    except BlockingIOError:
        return 0
    finally:
        os.set_blocking(fd, True)


class Popen:
    """A program that runs in a child process."""

    __class_getitem__ = classmethod(_GenericAlias)
    _child_created = False
    _sigint_wait_secs = 0.25  # how long a child that shared our Ctrl-C gets to end by itself

    def __init__(
        self,
        args: Any,
        bufsize: Any = -1,
        executable: Any = None,
        stdin: Any = None,
        stdout: Any = None,
        stderr: Any = None,
        preexec_fn: Any = None,
        close_fds: bool = True,
        shell: bool = False,
        cwd: Any = None,
        env: Any = None,
        universal_newlines: Any = None,
        startupinfo: Any = None,
        creationflags: int = 0,
        restore_signals: bool = True,
        start_new_session: bool = False,
        pass_fds: Any = (),
        *,
        user: Any = None,
        group: Any = None,
        extra_groups: Any = None,
        encoding: Any = None,
        errors: Any = None,
        text: Any = None,
        umask: int = -1,
        pipesize: Any = -1,
        process_group: Any = None,
    ) -> None:
        _cleanup()
        bufsize, pipesize = -1 if bufsize is None else bufsize, -1 if pipesize is None else pipesize
        for name, value in ("bufsize", bufsize), ("pipesize", pipesize):
            if not isinstance(value, int):
                raise TypeError(f"{name} must be an integer")
        if startupinfo is not None or creationflags:
            raise ValueError(f"{'creationflags' if creationflags else 'startupinfo'} is only supported on Windows platforms")
        if stdout is STDOUT:
            raise ValueError("STDOUT can only be used for stderr")
        if None not in (text, universal_newlines) and bool(text) != bool(universal_newlines):
            raise SubprocessError(
                "Cannot disambiguate when both text and universal_newlines are supplied but different. "
                "Pass one or the other."
            )
        if pass_fds and not close_fds:
            _warn("pass_fds overriding close_fds.", RuntimeWarning)
        self.args, self.errors, self.pipesize = args, errors, pipesize
        self.text_mode = encoding or errors or text or universal_newlines
        self.encoding = _io.text_encoding(encoding) if self.text_mode else encoding
        self.stdin: Any = None
        self.stdout: Any = None
        self.stderr: Any = None
        self.pid: Any = None
        self.returncode: Any = None
        self._waitpid_lock, self._communication_started = _Lock(), False
        self._unsent, self._received = memoryview(b""), {}

        settings = restore_signals, start_new_session, -1 if process_group is None else process_group
        settings += *_identity(user, group, extra_groups), umask, preexec_fn
        opened: list[int] = []  # the descriptors that were made only for the child
        try:
            fds = [self._connect(number, choice, bufsize, opened) for number, choice in enumerate((stdin, stdout, stderr))]
            if stderr is STDOUT:
                fds[2] = sys.__stdout__.fileno() if fds[1] == -1 else fds[1]
            kept = close_fds or bool(pass_fds), tuple(sorted(set(map(int, pass_fds))))
            self._execute_child(executable, shell, cwd, env, fds, kept, settings)
        except BaseException:
            for pipe in filter(None, (self.stdin, self.stdout, self.stderr)):
                pipe.close()
            raise
        finally:
            for fd in opened:
                os.close(fd)

    def _execute_child(self, executable: Any, shell: bool, cwd: Any, env: Any, fds: Any, kept: Any, settings: Any) -> None:
        argv, program, paths = _command(self.args, executable, shell, env)
        sys.audit("subprocess.Popen", program, argv, cwd, env)
        pipes = fds[0], -1, -1, fds[1], -1, fds[2], -1, -1  # our ends need no closing, and errors are raised directly
        try:
            self.pid = _fork_exec(argv, paths, *kept, cwd, _environment(env), *pipes, *settings, False)  # type: ignore[call-arg]
        except OSError as error:
            if error.filename is not None and error.filename is not cwd:
                error.filename = program
            raise
        self._child_created = True

    def _connect(self, number: int, choice: Any, bufsize: int, opened: list[int]) -> int:
        """Return the descriptor for one of the child's streams, or -1 for our own."""
        if choice == DEVNULL:
            opened.append(os.open(os.devnull, os.O_RDWR))
            return opened[-1]
        if choice != PIPE:
            return -1 if choice is None or choice is STDOUT else choice if isinstance(choice, int) else choice.fileno()
        theirs, ours = os.pipe()[:: -1 if number else 1]
        opened.append(theirs)
        pipe: Any = _io.open(ours, "rb" if number else "wb", -1 if self.text_mode and bufsize == 1 else bufsize)
        name = ("stdin", "stdout", "stderr")[number]
        setattr(self, name, pipe)
        if self.pipesize > 0:
            import fcntl

            if hasattr(fcntl, "F_SETPIPE_SZ"):
                fcntl.fcntl(ours, fcntl.F_SETPIPE_SZ, self.pipesize)
        if self.text_mode:
            pipe = _io.TextIOWrapper(pipe, self.encoding, self.errors, None, not number and bufsize == 1, not number)
            setattr(self, name, pipe)
        return theirs

    @property
    def universal_newlines(self) -> Any:
        """The same as text_mode."""
        return self.text_mode

    @universal_newlines.setter
    def universal_newlines(self, value: Any) -> None:
        self.text_mode = bool(value)

    def __repr__(self) -> str:
        text = f"<{type(self).__name__}: returncode: {self.returncode} args: {self.args!r}>"
        return text if len(text) <= 80 else text[:76] + "...>"

    def __enter__(self) -> Any:
        return self

    def __exit__(self, exc_type: Any, value: Any, traceback: Any) -> None:
        try:
            for pipe in filter(None, (self.stdout, self.stderr, self.stdin)):
                pipe.close()
        finally:
            self._allow_for_interrupt(None) if exc_type is KeyboardInterrupt else self.wait()

    def __del__(self) -> None:
        if self._child_created and self.returncode is None:
            _warn(f"subprocess {self.pid} is still running", ResourceWarning, source=self)
            if self._internal_poll(sys.maxsize) is None:
                _active.append(self)

    def _try_wait(self, wait_flags: int, if_lost: int = 0) -> None:
        try:
            pid, status = os.waitpid(self.pid, wait_flags)
        except ChildProcessError:  # SIGCHLD is ignored, or somebody else has waited
            self.returncode = if_lost
        else:
            if pid == self.pid:
                self.returncode = -os.WSTOPSIG(status) if os.WIFSTOPPED(status) else os.waitstatus_to_exitcode(status)

    def _internal_poll(self, _deadstate: int = 0) -> Any:
        if self.returncode is None and self._waitpid_lock.acquire(False):
            try:
                if self.returncode is None:
                    self._try_wait(os.WNOHANG, _deadstate)
            finally:
                self._waitpid_lock.release()
        return self.returncode

    def poll(self) -> Any:
        """Return the child's status, or None while it runs."""
        return self._internal_poll()

    def _wait(self, timeout: Any) -> int:
        deadline, pause = _time() + (timeout or 0), 0.0002
        while self.returncode is None:
            if timeout is None:
                with self._waitpid_lock:
                    if self.returncode is None:
                        self._try_wait(0)
            elif self._internal_poll() is None:
                if (left := deadline - _time()) <= 0:
                    raise TimeoutExpired(self.args, timeout)
                time.sleep(pause := min(2 * pause, left, 0.05))
        return self.returncode

    def _allow_for_interrupt(self, deadline: Any) -> None:
        grace, self._sigint_wait_secs = self._sigint_wait_secs, 0
        try:
            if grace > 0:
                self._wait(timeout=grace if deadline is None else min(grace, deadline - _time()))
        except TimeoutExpired:
            pass

    def wait(self, timeout: Any = None) -> int:
        """Wait for the child to end, and return its status."""
        deadline = None if timeout is None else _time() + timeout
        try:
            return self._wait(timeout=timeout)
        except KeyboardInterrupt:
            self._allow_for_interrupt(deadline)
            raise

    def communicate(self, input: Any = None, timeout: Any = None) -> Any:
        """Send input, read all the child's output, and wait for it to end. Return (stdout, stderr)."""
        if self._communication_started and input:
            raise ValueError("Cannot send input after starting communication")
        deadline = None if timeout is None else _time() + timeout
        try:
            outputs = self._communicate(input, deadline, timeout)
        except KeyboardInterrupt:
            self._allow_for_interrupt(deadline)
            raise
        finally:
            self._communication_started = True
        try:
            self.wait(None if deadline is None else deadline - _time())
        except TimeoutExpired as late:
            late.timeout = timeout
            raise
        return outputs

    def _quietly(self, call: Any, *args: Any) -> None:
        """Do something to the child's input, which it may have closed."""
        try:
            call(*args)
        except BrokenPipeError:
            pass

    def _communicate(self, input: Any, endtime: Any, orig_timeout: Any) -> Any:
        if self.stdin and not self._communication_started:
            if endtime is None and not self.stdout and not self.stderr and input:
                self._quietly(self.stdin.write, input)
            elif input:
                self._quietly(self.stdin.flush)
                data = input.encode(self.stdin.encoding, self.stdin.errors) if self.text_mode else input
                self._unsent = memoryview(data).cast("B")
            if not self._unsent:
                self._quietly(self.stdin.close)
        selector, pipes = _PopenSelector(), {}
        for pipe in self.stdin, self.stdout, self.stderr:
            if pipe and not pipe.closed and (pipe is not self.stdin or self._unsent):
                pipes[pipe.fileno()] = pipe
                selector.register(pipe.fileno(), _WRITABLE if pipe is self.stdin else _READABLE)
        while pipes:
            if endtime is not None and _time() > endtime:
                raise TimeoutExpired(self.args, orig_timeout, *[self._bytes_from(p) or None for p in (self.stdout, self.stderr)])
            for (fd, *_), _ in selector.select(None if endtime is None else max(endtime - _time(), 0)):
                if not self._transfer(fd, pipes[fd]):
                    selector.unregister(fd)
                    self._quietly(pipes.pop(fd).close)
        return self._output_of(self.stdout), self._output_of(self.stderr)

    def _transfer(self, fd: int, pipe: Any) -> bool:
        """Move what a pipe is ready for, and report whether there may be more."""
        if pipe is not self.stdin:
            self._received.setdefault(pipe, []).append(chunk := os.read(fd, _CHUNK))
            return bool(chunk)
        try:
            self._unsent = self._unsent[_write_some(fd, self._unsent) :]
        except BrokenPipeError:
            self._unsent = self._unsent[:0]
        return bool(self._unsent)

    def _bytes_from(self, pipe: Any) -> bytes:
        return b"".join(self._received.get(pipe, ()))

    def _output_of(self, pipe: Any) -> Any:
        if pipe is None or not self.text_mode:
            return pipe and self._bytes_from(pipe)
        return self._bytes_from(pipe).decode(pipe.encoding, pipe.errors).replace("\r\n", "\n").replace("\r", "\n")

    def send_signal(self, sig: int) -> None:
        """Send the child a signal, unless it has ended: its id may be another's by now."""
        self.poll()
        try:
            if self.returncode is None:
                os.kill(self.pid, sig)
        except ProcessLookupError:
            pass

    def terminate(self) -> None:
        """Send the child SIGTERM."""
        self.send_signal(_signal.SIGTERM)

    def kill(self) -> None:
        """Send the child SIGKILL."""
        self.send_signal(_signal.SIGKILL)


def run(
    *popenargs: Any, input: Any = None, capture_output: bool = False, timeout: Any = None, check: bool = False, **kwargs: Any
) -> CompletedProcess:
    """Run a program to its end. The other arguments are Popen's."""
    if input is not None and kwargs.get("stdin") is not None:
        raise ValueError("stdin and input arguments may not both be used.")
    if capture_output and (kwargs.get("stdout"), kwargs.get("stderr")) != (None, None):
        raise ValueError("stdout and stderr arguments may not be used with capture_output.")
    kwargs.update(dict.fromkeys(["stdin"] * (input is not None) + ["stdout", "stderr"] * bool(capture_output), PIPE))
    with Popen(*popenargs, **kwargs) as child:
        try:
            outputs = child.communicate(input, timeout=timeout)
        except BaseException:
            child.kill()
            raise
        result = CompletedProcess(child.args, child.poll(), *outputs)
    if check:
        result.check_returncode()
    return result


def call(*popenargs: Any, timeout: Any = None, **kwargs: Any) -> int:
    """Run a program to its end, and return its status."""
    with Popen(*popenargs, **kwargs) as child:
        try:
            return child.wait(timeout=timeout)
        except BaseException:
            child.kill()
            raise


def check_call(*popenargs: Any, **kwargs: Any) -> int:
    """Like call(), but raise CalledProcessError unless the status is zero."""
    CompletedProcess(popenargs[0] if popenargs else kwargs.get("args"), call(*popenargs, **kwargs)).check_returncode()
    return 0


def check_output(*popenargs: Any, timeout: Any = None, **kwargs: Any) -> Any:
    """Like check_call(), and return what the program wrote."""
    for name in kwargs.keys() & {"stdout", "check"}:
        raise ValueError(f"{name} argument not allowed, it will be overridden.")
    if kwargs.get("input", ...) is None:
        kwargs["input"] = "" if any(map(kwargs.get, ("text", "universal_newlines", "encoding", "errors"))) else b""
    return run(*popenargs, stdout=PIPE, timeout=timeout, check=True, **kwargs).stdout


def getstatusoutput(cmd: str, *, encoding: Any = None, errors: Any = None) -> tuple[int, str]:
    """Run a shell command, and return its status and all that it wrote, less a last newline."""
    result = run(cmd, shell=True, text=True, stdout=PIPE, stderr=STDOUT, encoding=encoding, errors=errors)
    return result.returncode, result.stdout.removesuffix("\n")


def getoutput(cmd: str, *, encoding: Any = None, errors: Any = None) -> str:
    """Like getstatusoutput(), without the status."""
    return getstatusoutput(cmd, encoding=encoding, errors=errors)[1]


def list2cmdline(seq: Any) -> str:
    """Join arguments into a command line, by the rules of Microsoft's C library."""

    def doubled(piece: str) -> str:
        """Backslashes are special only before a quote."""
        return piece + "\\" * (len(piece) - len(piece.rstrip("\\")))

    words = []
    for arg in map(os.fsdecode, seq):
        *quoted, last = arg.split('"')
        start = "".join([doubled(piece) + '\\"' for piece in quoted])
        words.append(start + last if arg and " " not in arg and "\t" not in arg else f'"{start}{doubled(last)}"')
    return " ".join(words)


def _optim_args_from_interpreter_flags() -> list[str]:
    return ["-" + "O" * sys.flags.optimize] if sys.flags.optimize else []


def _args_from_interpreter_flags() -> list[str]:
    """Return the options with which a child interpreter would be set up as this one is."""
    flags = sys.flags
    counts = {"d": flags.debug, "B": flags.dont_write_bytecode, "S": flags.no_site, "v": flags.verbose}
    counts |= {"b": flags.bytes_warning, "q": flags.quiet, "I": flags.isolated}
    if not flags.isolated:
        counts |= {"E": flags.ignore_environment, "s": flags.no_user_site, "P": flags.safe_path}
    args = _optim_args_from_interpreter_flags() + ["-" + letter * count for letter, count in counts.items() if count]
    implied = ["default"] * flags.dev_mode + [[], ["default::BytesWarning"], ["error::BytesWarning"]][min(flags.bytes_warning, 2)]
    args += [f"-W{option}" for option in sys.warnoptions if option not in implied] + ["-X", "dev"] * flags.dev_mode
    for name in "faulthandler tracemalloc importtime frozen_modules showrefcount utf8 gil".split():
        if (value := sys._xoptions.get(name)) is not None:
            args += "-X", name if value is True else f"{name}={value}"
    return args
