"""Abstract base classes for containers, iterators and callables."""

import _collections_abc
import sys

sys.modules[__name__] = _collections_abc
