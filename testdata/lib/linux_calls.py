# What only Linux has: epoll, descriptors over sockets, shared memory, and processes that share locks.
import ctypes
import mmap
import multiprocessing
import os
import re
import select
import socket
import tempfile


def count(total):
    for _ in range(200):
        with total.get_lock():
            total.value += 1


class Point(ctypes.Structure):
    _fields_ = [("tag", ctypes.c_char * 3), ("x", ctypes.c_double), ("n", ctypes.c_uint8)]


if __name__ == "__main__":
    left, right = socket.socketpair()
    with left, right, select.epoll() as waiter, tempfile.TemporaryFile() as file:
        waiter.register(right, select.EPOLLIN)
        print(waiter.poll(0), os.writev(file.fileno(), [b"one ", b"two\nthree"]))
        socket.send_fds(left, [b"file"], [file.fileno()])
        print(waiter.poll(1) == [(right.fileno(), select.EPOLLIN)])
        message, (fd,), *_ = socket.recv_fds(right, 10, 1)
        with mmap.mmap(fd, 0) as mapped:
            mapped[:3] = b"ONE"
            print(message, mapped.readline(), mapped.find(b"ee"), re.findall(rb"t\w+", mapped))
        print(os.sendfile(left.fileno(), fd, 0, 7), right.recv(10))
        os.close(fd)

    point = Point(b"ab", 1.5, 257)
    print(ctypes.sizeof(Point), Point.x.offset, point.tag, point.n, bytes(point).hex(), ctypes.c_long(-1))
    context = multiprocessing.get_context("spawn")
    total = context.Value("i", 0)
    child = context.Process(target=count, args=[total])
    child.start()
    count(total)
    child.join()
    print(total.value, child.exitcode)
