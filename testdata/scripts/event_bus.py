"""Tell listeners of events without keeping them alive."""
import contextvars, gc, reprlib, weakref
from collections import OrderedDict

request = contextvars.ContextVar("request", default="-")
listeners, widgets, history = [], weakref.WeakValueDictionary(), OrderedDict()

class Widget:
    def __init__(self, name):
        self.name, widgets[name] = name, self
        listeners.append(weakref.WeakMethod(self.hear))
        weakref.finalize(self, print, "closed", name)

    def hear(self, data):
        print(f"[{request.get()}] {self.name}: {reprlib.repr(data)}")

def publish(topic, data):
    request.set(topic.upper())
    history[topic] = data
    history.move_to_end(topic, last=False)
    for method in filter(None, (listener() for listener in listeners)):
        method(data)

chart, table = Widget("chart"), Widget("table")
contextvars.copy_context().run(publish, "load", list(range(100)))
del chart
gc.collect()
contextvars.copy_context().run(publish, "note", "long text " * 9)
print(list(widgets), list(history), request.get())
