"""Sort records by hand and with sorted(), slicing and unpacking on the way."""

import random


def merge_sort(items):
    if len(items) <= 1:
        return items
    middle = len(items) // 2
    left, right = merge_sort(items[:middle]), merge_sort(items[middle:])
    merged = []
    i = j = 0
    while i < len(left) and j < len(right):
        if left[i] <= right[j]:
            merged.append(left[i])
            i += 1
        else:
            merged.append(right[j])
            j += 1
    return merged + left[i:] + right[j:]


def coalesce(intervals):
    result = []
    for start, end in sorted(intervals):
        if result and start <= result[-1][1]:
            result[-1] = (result[-1][0], max(result[-1][1], end))
        else:
            result.append((start, end))
    return result


random.seed(7)
starts = [int(random.random() * 5000000) for _ in range(180000)]
print(merge_sort(starts)[::25000])
bookings = [(start, start + start % 97) for start in starts]
print(len(coalesce(bookings)))
bookings.sort(key=lambda booking: (booking[0] - booking[1], booking[0]))
print(bookings[:2], bookings[-1])
