"""Write and read YAML with PyYAML's Python loader and dumper."""

import datetime

import yaml

limits = {"cpu": 0.5, "memory": "256Mi"}
services = {
    f"service-{n}": {
        "image": f"registry/app:{n % 9}.{n}",
        "ports": [8000 + n, 9000 + n],
        "limits": limits,
        "since": datetime.date(2020, n % 12 + 1, n % 28 + 1),
        "script": f"set -e\nrun --shard {n}\n",
        "labels": {"tier": "réseau" if n % 3 else None, "public": n % 2 == 0},
    }
    for n in range(400)
}
text = yaml.safe_dump(services, allow_unicode=True)
print(len(text), yaml.safe_load(text) == services)
print(text[:300])
try:
    yaml.safe_load("a: [1, 2\nb: 3")
except yaml.YAMLError as error:
    print(error)
