# Daemon threads run no further once the program has ended, whatever they were doing.
import atexit
import os
import queue
import socket
import threading
import time

started = threading.Semaphore(0)


def watch(wait):
    try:
        started.release()
        while True:
            wait()
    except BaseException as error:
        os.write(1, f"caught {error!r}\n".encode())
    finally:
        os.write(1, b"finally\n")


class Slow:
    def __del__(self, sleep=time.sleep):
        near.close()
        sleep(0.05)


near, far = socket.socketpair()
pipe = open(os.pipe()[0], "rb")
for wait in lambda: near.recv(1), pipe.read, queue.SimpleQueue().get, threading.Event().wait, lambda: time.sleep(0.001), int:
    threading.Thread(target=watch, args=[wait], daemon=True).start()
    started.acquire()
slow = Slow()
atexit.register(lambda: print(threading.active_count()))
print("end")
