# _warnings on its own: filters, registries, stack levels and the printed form.
import sys
import _warnings


class Stderr:
    def write(self, text):
        print(text.replace(__file__, "FILE"), end="")

    def flush(self):
        pass


sys.stderr = Stderr()


def use(action, category=Warning, module=None, line=0):
    _warnings.filters.insert(0, (action, None, category, module, line))
    _warnings._filters_mutated()


def old():
    _warnings.warn("old() is going away", DeprecationWarning, stacklevel=2)


for _ in range(2):
    old()
    _warnings.warn("once for each line")
_warnings.warn(RuntimeWarning("an instance chooses its category"), UserWarning)
_warnings.warn("hidden", ImportWarning)
_warnings.warn("above every frame", stacklevel=99)

for action in "always", "once", "module", "ignore", "default":
    use(action)
    registry = {}
    print(action)
    for line in 1, 1, 2:
        _warnings.warn_explicit("text", UserWarning, "nowhere.py", line, registry=registry)

use("error", SyntaxWarning, "nowhere", 7)
for line in 6, 7:
    try:
        _warnings.warn_explicit("text", SyntaxWarning, "nowhere.py", line)
    except SyntaxWarning as e:
        print("raised", repr(e), line)

use("shout")
for attempt in (
    lambda: _warnings.warn("x"),
    lambda: _warnings.warn("x", int),
    lambda: _warnings.warn("x", skip_file_prefixes=(1,)),
    lambda: _warnings.warn_explicit("x", UserWarning, "f", 1, registry=[]),
    lambda: _warnings.warn_explicit("x", UserWarning, "f", 1, module_globals=1),
):
    try:
        attempt()
    except (TypeError, RuntimeError) as e:
        print(repr(e))
