# os_and_threads.py: directories, children, threads and signals, as the Lib uses them.
import os
import pathlib
import queue
import signal
import subprocess
import tempfile
import threading
import time

with tempfile.TemporaryDirectory() as folder:
    root = pathlib.Path(folder)
    (root / "a/b").mkdir(parents=True)
    (root / "a/b/c.txt").write_text("text")
    (root / "link").symlink_to("a")
    os.utime(root / "a", ns=(1, 2_500_000_000))
    print(sorted((e.name, e.is_dir(), e.is_symlink()) for e in os.scandir(root)), (root / "link").stat().st_mtime)
    print([str(p.relative_to(root)) for p in root.rglob("*.txt")])
    print(subprocess.run(["cat", "-", "c.txt"], input="in ", cwd=root / "a/b", capture_output=True, text=True).stdout)
print(subprocess.call("exit 3", shell=True), subprocess.call("kill -9 $$", shell=True))
try:
    subprocess.run(["no-such-program"])
except FileNotFoundError as e:
    print(e)

jobs, total, lock, own = queue.Queue(2), [0], threading.Lock(), threading.local()


def work():
    own.seen = 0
    while (n := jobs.get()) is not None:
        own.seen += n
    with lock:
        total[0] += own.seen


workers = [threading.Thread(target=work) for _ in range(4)]
for worker in workers:
    worker.start()
for n in [*range(1000), *[None] * 4]:
    jobs.put(n)
for worker in workers:
    worker.join()
print(total, vars(own))


def ring(number, frame):
    raise TimeoutError(signal.Signals(number).name)


signal.signal(signal.SIGALRM, ring)
empty, _ = os.pipe()
lock.acquire()
for wait in (lambda: time.sleep(60), lambda: os.read(empty, 1), lock.acquire):
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.01)
        wait()
    except TimeoutError as e:
        print(e)
