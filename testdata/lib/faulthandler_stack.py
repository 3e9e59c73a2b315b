# faulthandler writes stacks to a descriptor, now or after a delay.
import faulthandler
import os

reader, writer = os.pipe()


def report():
    faulthandler.dump_traceback(writer, all_threads=False)


report()
print(os.read(reader, 4096).decode().replace(__file__, "FILE"))
faulthandler.dump_traceback_later(0.01, file=writer)
print(os.read(reader, 4096).decode()[:9])
faulthandler.cancel_dump_traceback_later()
faulthandler.enable(writer)
print(faulthandler.is_enabled(), faulthandler.disable(), faulthandler.is_enabled())
