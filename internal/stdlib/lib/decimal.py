"""Decimal arithmetic to any precision, by the General Decimal Arithmetic specification."""

import sys

# Blocking _decimal asks for the Lib's implementation in Python, whose classes can be patched (PEP 399).
if sys.modules.get("_decimal", sys) is None:
    sys.modules[__name__] = __import__("_pydecimal")
else:
    from _decimal import *  # noqa: F403
    from _decimal import __libmpdec_version__, __version__  # noqa: F401
del sys
