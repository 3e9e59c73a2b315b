# A coroutine that is dropped before it starts gets a warning.
import gc
import sys


class Stderr:
    def write(self, text):
        if "never awaited" in text:
            print(text.splitlines()[0].replace(__file__, "FILE").split(": ", 1)[1])

    def flush(self):
        pass


sys.stderr = Stderr()


async def forgotten():
    pass


async def kept():
    pass


async def awaited():
    return 1


async def main():
    later = awaited()
    return await awaited() + await later


async def numbers():
    yield 1


forgotten()
print("after the statement")
coroutine = kept()
gc.collect()
print("still held", coroutine.cr_origin)
del coroutine
gc.collect()
kept().close()
try:
    main().send(None)
except StopIteration as e:
    print(e.value)
numbers().aclose()
gc.collect()

sys.set_coroutine_origin_tracking_depth(1)
coroutine = kept()
print([entry[1:] for entry in coroutine.cr_origin])
coroutine.close()
