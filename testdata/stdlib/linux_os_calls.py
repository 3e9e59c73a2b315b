# The rarer calls of os on Linux.
import os, tempfile, time

with tempfile.TemporaryFile() as file:
    fd = file.fileno()
    parts = [bytearray(2), bytearray(9)]
    print(os.pwritev(fd, [b"ab", b"cde"], 1), os.preadv(fd, parts, 2), parts, os.fpathconf(fd, "PC_PIPE_BUF"))
    for command in os.F_TLOCK, os.F_TEST, os.F_ULOCK:
        os.lockf(fd, command, 3)
    r, w = os.pipe()
    print(os.splice(fd, w, 3, offset_src=1), os.read(r, 9))
timer = os.timerfd_create(time.CLOCK_BOOTTIME)
print(os.timerfd_settime(timer, initial=50, interval=0.25), os.timerfd_gettime_ns(timer)[1], 0 < os.timerfd_gettime(timer)[0] <= 50)
controller = os.posix_openpt(os.O_RDWR | os.O_NOCTTY)
os.grantpt(controller)
os.unlockpt(controller)
print(os.isatty(os.open(os.ptsname(controller), os.O_RDWR | os.O_NOCTTY)))
_, status, usage = os.wait4(os.spawnlp(os.P_NOWAIT, "sh", "sh", "-c", "exit 3"), 0)
print(os.waitstatus_to_exitcode(status), type(usage).__name__, os.getgrouplist("no such user", 7))
try:
    os.read(os.open(__file__, os.O_PATH), 1)
except OSError as error:
    print(error)
