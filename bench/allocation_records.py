"""Make and drop many short-lived dicts, lists, tuples and linked objects."""


class Event:
    __slots__ = ("time", "payload", "previous")

    def __init__(self, time, payload, previous):
        self.time = time
        self.payload = payload
        self.previous = previous


def session(user, length):
    event = None
    for time in range(length):
        payload = {"user": user, "position": (time, time * 0.5), "tags": ["click", time % 3]}
        event = Event(time, payload, event)
    return event


def summarise(event):
    path = []
    while event is not None:
        x, y = event.payload["position"]
        path.append([x + 1, y, len(event.payload["tags"])])
        event = event.previous
    return {"steps": len(path), "first": tuple(path[-1])}


recent = [None] * 500
steps = 0
for user in range(45000):
    recent[user % 500] = session(user, 10 + user % 50)
    steps += summarise(recent[user % 500])["steps"]
print(steps, summarise(recent[-1])["first"])
