"""Replace files only if all goes well."""
import contextlib, os, pathlib, tempfile

@contextlib.contextmanager
def replacing(path):
    file = tempfile.NamedTemporaryFile("w", dir=path.parent, suffix=".part", delete=False, encoding="utf-8")
    try:
        with file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(file.name, path)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(file.name)

folder = pathlib.Path(tempfile.mkdtemp())
for values in [1, 2], [4, 0]:
    try:
        with contextlib.ExitStack() as stack:
            stack.callback(print, "leaving")
            for name, value in zip("ab", values):
                stack.enter_context(replacing(folder / name)).write(f"{1 / value}\n")
    except ZeroDivisionError as error:
        print("kept the old files:", error)
    print({path.name: path.read_text() for path in sorted(folder.iterdir())})
try:
    folder.rmdir()
except OSError as error:
    print(error.strerror)
for path in list(folder.iterdir()):
    path.unlink()
folder.rmdir()
