# Valid in every version from 2.7 on.
import os.path

VALUES = (1.5, 1e100, 2j, 12345678901234567890123, b"it's\xff", u"caf\xe9\n", None)


class Shelf(object):
    def find(self, wanted, limit=3, *rest, **options):
        for item in self.items[1:2]:
            try:
                with item.lock:
                    if item is not None and item.size < limit:
                        break
            except KeyError:
                continue
            finally:
                limit -= 1
        else:
            yield lambda: wanted in rest


from . import sibling
