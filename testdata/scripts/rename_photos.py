"""Sort photos into folders by date."""
import os, re, tempfile
from datetime import UTC, datetime
from pathlib import Path, PureWindowsPath

def natural(path):
    return [int(part) if part.isdigit() else part.lower() for part in re.split(r"(\d+)", path.name)]

with tempfile.TemporaryDirectory() as folder:
    root = Path(folder).resolve()
    for i, name in enumerate(["IMG10.JPG", "img2.jpeg", "IMG1.JPG", "notes.tar.gz"]):
        (root / name).touch()
        os.utime(root / name, (0, 1_700_000_000 + i * 900_000))
    for number, path in enumerate(sorted(root.iterdir(), key=natural), 1):
        if path.suffix.lower() not in {".jpg", ".jpeg"}:
            print("skipping", path.name, path.suffixes)
            continue
        taken = datetime.fromtimestamp(path.stat().st_mtime, UTC)
        (album := root / f"{taken:%Y/%m}").mkdir(parents=True, exist_ok=True)
        print(path.name, "->", path.rename(album / path.with_stem(f"{number:03}").with_suffix(".jpg").name).relative_to(root))
    for here, folders, files in root.walk():
        folders.sort()
        print("  " * len(here.relative_to(root).parts), folders, sorted(files))
camera = PureWindowsPath(r"D:\DCIM\100\IMG1.JPG")
print(camera.parts, camera.as_posix(), camera.match("*.jpg"))
