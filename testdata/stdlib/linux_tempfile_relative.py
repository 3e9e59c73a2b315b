# Given a relative folder, mktemp keeps it so, but mkstemp and mkdtemp return absolute paths.
import os
import tempfile

with tempfile.TemporaryDirectory() as folder:
    relative = os.path.relpath(folder)
    fd, path = tempfile.mkstemp(dir=relative)
    os.close(fd)
    print(os.path.isabs(tempfile.mktemp(dir=relative)), os.path.isabs(path), os.path.isabs(tempfile.mkdtemp(dir=relative)))
