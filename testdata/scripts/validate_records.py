"""Build dataclasses from JSON by their type hints."""
from __future__ import annotations

import dataclasses, json, pprint, types
from dataclasses import dataclass, field
from typing import Annotated, Literal, Optional, Union, get_args, get_origin, get_type_hints

@dataclass(slots=True)
class Address:
    city: str
    postcode: Optional[str] = None

@dataclass(kw_only=True)
class User:
    name: str
    age: Annotated[int, "years"]
    role: Literal["admin", "guest"] = "guest"
    homes: list[Address] = field(default_factory=list)
    score: float | None = field(default=None, repr=False)

def load(kind, data):
    origin, args = get_origin(kind), get_args(kind)
    if dataclasses.is_dataclass(kind):
        hints = get_type_hints(kind)
        return kind(**{key: load(hints[key], value) for key, value in data.items()})
    if origin is list:
        return [load(args[0], item) for item in data]
    if data in args if origin is Literal else isinstance(data, args if origin in (Union, types.UnionType) else kind):
        return data
    raise TypeError(f"{data!r} is not {kind}")

for text in ['{"name": "Ann", "age": 31, "homes": [{"city": "Oslo"}, {"city": "Bergen", "postcode": "5003"}]}', '{"name": "Bo", "age": 2, "role": "cat"}', '{"score": "x"}', '{"name": "Cy"}']:
    try:
        pprint.pp(user := load(User, json.loads(text)), width=60)
        pprint.pp(dataclasses.asdict(dataclasses.replace(user, age=32)), width=60)
    except TypeError as error:
        print(error)
