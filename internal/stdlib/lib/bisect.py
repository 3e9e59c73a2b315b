"""Search and insert in sorted sequences."""

from _bisect import bisect_left, bisect_right, insort_left, insort_right  # noqa: F401

bisect, insort = bisect_right, insort_right
