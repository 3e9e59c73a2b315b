import gc

print([gc.is_tracked(v) for v in (bytearray(), b"", "", 1, range(1), [], type("B", (bytearray,), {})())])
