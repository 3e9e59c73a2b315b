# Finalisers run without gc.collect(), so dropped objects do not pile up, and
# never for an object that is still in use.
import _thread
import gc

alive = peak = 0


class Resource:
    def __init__(self):
        global alive, peak
        alive += 1
        peak = max(peak, alive)
        self.open = True

    def __del__(self):
        global alive
        alive -= 1
        self.open = False


def guarded():
    resource = Resource()
    try:
        yield resource
    finally:
        assert resource.open


def churn(n):
    mine = Resource()
    for _ in range(n):
        next(guarded())
    return mine


def report(name, kept):
    global peak
    print(name, peak < 20000, all(resource.open for resource in kept))
    gc.collect()  # what one case leaves behind would lengthen the next one's wait
    peak = 0


report("loop", [churn(50000)])
report("under a built-in", list(map(churn, [20000, 20000])))
report("under a generator", tuple(churn(10) for _ in range(20)))
report("one at a time", [sum((0 for _ in range(50000) if not Resource().open), 0) or Resource()])

done, results = _thread.allocate_lock(), []
done.acquire()
_thread.start_new_thread(lambda: (results.append(churn(50000)), done.release()), ())
done.acquire()
report("in a thread", results)
