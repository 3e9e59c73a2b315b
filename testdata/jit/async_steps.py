"""Async generators that an "async for" runs, often enough to be compiled."""

import types


@types.coroutine
def pause():
    return (yield "paused")


async def numbers(n, waits, fails):
    try:
        for i in range(n):
            if waits and i % 2:
                await pause()
            yield i
        if fails:
            raise fails
    finally:
        log.append("end")


async def doubled(source):
    async for x in source:
        yield 2 * x


async def total(*arguments):
    source, result = numbers(*arguments), 0
    try:
        async for x in doubled(source):
            result += x
    except (KeyError, RuntimeError) as error:
        result = repr(error), error.__traceback__.tb_next.tb_frame.f_code.co_name
    async for x in source:
        result = "goes on"
    return result, source.ag_running, await anext(source, "done")


def run(coroutine, thrown=None):
    steps = []
    try:
        while True:
            coroutine.throw(thrown) if thrown and steps else coroutine.send(None)
            steps.append(coroutine.cr_await)
    except StopIteration as stop:
        return stop.value, len(steps), len({id(step) for step in steps}), stop.args == (stop.value,)


async def reenters():
    async for _ in busy:
        yield 1


async def first(source):
    try:
        async for x in source:
            return x
    except RuntimeError as error:
        return str(error)


seen = {}
for _ in range(300):
    log = []
    for case in [(0, False, None), (5, False, None), (5, True, None), (3, True, KeyError), (2, False, StopAsyncIteration)]:
        seen[repr((case, run(total(*case))))] = None
    busy = reenters()
    seen[repr((run(total(4, True, None), KeyError("thrown")), run(first(busy)), len(log)))] = None
print(*seen, sep="\n")
