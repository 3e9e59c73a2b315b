# linux_spawn.py: posix_spawn's file actions, and a wait that only a dropped pipe can end.
import os
import tempfile
import threading

with tempfile.TemporaryDirectory() as folder:
    out = os.path.join(folder, "out")
    actions = [(os.POSIX_SPAWN_OPEN, 7, out, os.O_WRONLY | os.O_CREAT, 0o600), (os.POSIX_SPAWN_DUP2, 7, 1), (os.POSIX_SPAWN_CLOSE, 7)]
    pid = os.posix_spawnp("sh", ["sh", "-c", "echo $WORD; test -e /proc/self/fd/7 || echo closed"], {"WORD": "hello"}, file_actions=actions)
    print(os.waitpid(pid, 0)[1])
    with open(out, "rb+") as file:
        parts = [bytearray(2), bytearray(3)]
        print(os.pwritev(file.fileno(), [b"J", b"E"], 0), os.preadv(file.fileno(), parts, 1), parts, file.read())
for arguments in ("no such program", ["x"], {}), ("sh", [], {}):
    try:
        os.posix_spawnp(*arguments)
    except (OSError, ValueError) as e:
        print(type(e).__name__)

reading, writing = os.pipe()
reader = threading.Thread(target=lambda: print(os.read(reading, 1)))
reader.start()
open(writing, "wb")
reader.join()

# A SIGCHLD that comes just as it gets its default action must not keep later ones away.
import signal
import time

sender = os.posix_spawnp("sh", ["sh", "-c", "while kill -CHLD $PPID; do :; done"], {})
end = time.monotonic() + 0.3
while time.monotonic() < end:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
os.kill(sender, signal.SIGKILL)
os.waitpid(sender, 0)
time.sleep(0.05)
heard = threading.Event()
signal.signal(signal.SIGCHLD, lambda *args: heard.set())
os.waitpid(os.posix_spawnp("true", ["true"], {}), 0)
for _ in range(2000):
    if not heard.is_set():
        time.sleep(0.01)
print(heard.is_set())
