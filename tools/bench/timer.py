"""Time the cases of bench/operations, as the lines of the input ask.

A line of JSON sets a case up, and gets a checksum of its result. An empty line
runs that case for a while, and gets the CPU seconds of one operation.
"""

import json
import sys
import time
import zlib
from collections.abc import Callable
from typing import Any

SECONDS = 0.05  # long enough to take in the collections that a case causes

LOOP = """
def loop(turns):
    for _ in range(turns):
        result = {}
    return result
"""


def timed(loop: Callable[[int], object], turns: int) -> float:
    start = time.process_time()
    loop(turns)
    return time.process_time() - start


def turns_for(loop: Callable[[int], object]) -> int:
    turns = 1
    while (spent := timed(loop, turns)) < SECONDS / 8:
        turns *= 3
    return int(turns * SECONDS / spent) + 1


# A process pays once for touching its heap. The programs in bench/ count that; here it would fall on the first case.
for _ in range(8000):
    bytearray(10000)

namespace: dict[str, Any] = {}
count = 0
for line in sys.stdin:
    if line.strip():
        case = json.loads(line)
        namespace = {"n": case["Size"], "__name__": "__main__"}
        exec(compile(case["Setup"] + LOOP.format(case["Expression"]), "<case>", "exec"), namespace)
        checksum = zlib.crc32(ascii(namespace["loop"](1)).encode())
        count = turns_for(namespace["loop"])
        print(checksum, flush=True)
    else:
        print(timed(namespace["loop"], count) / count, flush=True)
