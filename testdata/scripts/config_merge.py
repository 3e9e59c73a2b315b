"""Merge layers of JSON settings."""
import copy, json, os
from collections import ChainMap
from collections.abc import Mapping
from types import MappingProxyType, SimpleNamespace

def merge(base, extra):
    out = copy.deepcopy(dict(base))
    for key, value in extra.items():
        out[key] = merge(out[key], value) if isinstance(out.get(key), Mapping) else value
    return out

DEFAULTS = MappingProxyType({"db": {"host": "localhost", "port": 5432}, "debug": False, "ratio": 1e-3})
settings = merge(DEFAULTS, json.loads('{"db": {"port": 6543, "name": "caf\\u00e9 \\ud83d\\ude00"}, "tags": []}'))
os.environ["APP_DEBUG"] = "true"
layers = ChainMap({k[4:].lower(): json.loads(v) for k, v in os.environ.items() if k == "APP_DEBUG"}, settings)
print(json.dumps(dict(layers), indent=2, sort_keys=True, ensure_ascii=False))
print(json.loads(json.dumps(settings), object_hook=lambda d: SimpleNamespace(**d)))
for bad in ['{"a": 1,}', "{'a': 1}", '[1, 2\n 3]', '"\\x"', ""]:
    try:
        json.loads(bad)
    except json.JSONDecodeError as error:
        print(error, error.pos)
