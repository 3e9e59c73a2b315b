# monitoring.py: the events of sys.monitoring, for all code and for one function.
import sys

mon, E = sys.monitoring, sys.monitoring.events
seen = []


def numbers():
    try:
        yield len("ab")
    finally:
        pass


def work(n):
    for _ in range(n):
        try:
            int("x")
        except ValueError:
            continue
    it = numbers()
    next(it)
    try:
        it.throw(KeyError)
    except KeyError:
        return n


def listen(name, answer=None):
    def hear(code, where, *details):
        if code.co_name in ("work", "numbers"):
            shown = [getattr(x, "__name__", type(x).__name__) for x in details]
            seen.append(" ".join([name, str(where if name == "LINE" else code.co_name), *shown]))
            return answer

    mon.register_callback(3, getattr(E, name), hear)
    return getattr(E, name)


mon.use_tool_id(3, "test")
for names in "PY_START PY_RESUME PY_YIELD PY_RETURN PY_THROW PY_UNWIND", "LINE", "CALL C_RETURN C_RAISE", "RAISE EXCEPTION_HANDLED":
    mon.set_events(3, sum(map(listen, names.split())))
    work(2)
    mon.set_events(3, 0)
    print(*seen, sep="; ")
    seen.clear()

mon.set_local_events(3, work.__code__, listen("LINE", mon.DISABLE))
for again in False, True, False:
    work(3)
    print(*seen, sep="; ")
    seen.clear()
    if again:
        mon.restart_events()
for call in (
    lambda: mon.use_tool_id(3, "other"),
    lambda: mon.set_events(4, E.LINE),
    lambda: mon.set_events(3, E.C_RETURN),
    lambda: mon.set_local_events(3, work.__code__, E.RAISE),
    lambda: mon.get_tool(6),
):
    try:
        call()
    except ValueError as e:
        print(e)
print(mon.get_tool(3), mon.get_local_events(3, work.__code__), mon.__name__)
