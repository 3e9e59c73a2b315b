"""Find files with the same contents."""
import hashlib, os, tempfile
from collections import defaultdict
from pathlib import Path

with tempfile.TemporaryDirectory(prefix="dups") as name:
    root = Path(name)
    for i in range(9):
        path = root / f"album{i % 3}" / f"photo {i}.JPG"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(bytes([i % 4]) * 70000)
    (root / "link.jpg").symlink_to(path)
    groups = defaultdict(list)
    for path in sorted(root.rglob("*.jpg", case_sensitive=False)):
        if not path.is_symlink():
            with path.open("rb") as file:
                groups[hashlib.file_digest(file, "sha256").hexdigest()].append(path)
    for digest, (first, *copies) in groups.items():
        print(digest[:12], first.relative_to(root), [p.stem for p in copies], f"{os.path.getsize(first) / 1024:.1f} KiB")
        for path in copies:
            path.unlink()
    print(sorted((os.path.relpath(d, root), sorted(files)) for d, _, files in os.walk(root)))
print(root.exists())
