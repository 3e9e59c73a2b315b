"""Time the cases of one section of bench/operations, which comes as JSON in the first argument.

It prints a line for each case and size: the CPU seconds of one operation, and a checksum of its result.
"""

import json
import sys
import time
import zlib
from typing import Any

SECONDS = 0.06  # long enough to take in the collections that a case causes

LOOP = """
def loop(turns):
    for _ in range(turns):
        result = {}
    return result
"""


def measure(setup: str, expression: str, size: int) -> tuple[float, int]:
    namespace: dict[str, Any] = {"n": size, "__name__": "__main__"}
    exec(compile(setup + LOOP.format(expression), "<case>", "exec"), namespace)
    loop = namespace["loop"]
    checksum = zlib.crc32(ascii(loop(1)).encode())
    turns = 1
    while True:
        start = time.process_time()
        loop(turns)
        spent = time.process_time() - start
        if spent > SECONDS * 0.7:
            return spent / turns, checksum
        turns = turns * 4 if spent < SECONDS / 8 else int(turns * SECONDS / spent) + 1


# A process pays once for touching its heap. The programs in bench/ count that; here it would fall on the first case.
for _ in range(8000):
    bytearray(10000)

section = json.loads(sys.argv[1])
for case in section["Cases"]:
    for size in section["Sizes"]:
        print(*measure(section["Setup"], case["Expression"], size))
