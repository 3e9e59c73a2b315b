"""Python's operators as functions."""

from _operator import *

__all__ = (
    "abs add and_ call concat contains delitem eq floordiv ge getitem gt iadd iand iconcat ifloordiv ilshift imatmul "
    "imod imul index inv invert ior ipow irshift isub itruediv ixor le lshift lt matmul mod mul ne neg not_ or_ pos "
    "pow rshift setitem sub truediv xor"
).split()
globals().update({f"__{name.rstrip('_')}__": globals()[name] for name in __all__})

__all__ += "attrgetter countOf indexOf is_ is_not itemgetter length_hint methodcaller truth".split()
