# io_files.py: files through open(), in every mode, with no Lib.
import posix

path = f"/tmp/pitu-io-files-{posix.getpid()}"


def attempt(action):
    try:
        print(repr(action()))
    except Exception as e:
        print(type(e).__name__, str(e).replace(path, "PATH"))


with open(path, "w", encoding="utf-8", newline="") as f:
    print(f.write("één\r\ntwo\rthree\nlast"), f.mode, f.encoding, f.closed)
    attempt(f.read)
attempt(lambda: f.write("x"))
for newline in (None, "", "\n", "\r", "\r\n"):
    with open(path, encoding="utf-8", newline=newline) as f:
        print(list(f), f.newlines)
with open(path, "r+b") as f:
    print(f.read(3), f.tell(), f.write(b"XY"), f.tell(), f.read(2), f.seek(-4, 2), f.peek()[:2], f.readline())
    print(f.seek(0), f.readline(4), f.truncate(8), f.read())
with open(path, "ab", buffering=0) as f:
    print(f.tell(), f.write(b"\xff"), f.mode)
with open(path, encoding="utf-8") as f:
    attempt(f.read)
with open(path, encoding="utf-8", errors="surrogateescape") as f:
    print(ascii(f.read()))
for mode in ("x", "rw", "rbt", "q", ""):
    attempt(lambda: open(path, mode))
attempt(lambda: open(path, "rb", encoding="ascii"))
attempt(lambda: open(path + "/below"))
attempt(lambda: open("/"))

# Every position that tell gives can be gone back to.
text = "a€\r\n𝄞b\n\r" * 2000
for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32-be"):
    with open(path, "w", encoding=encoding, newline="") as f:
        f.write(text)
    with open(path, encoding=encoding) as f:
        marks = []
        while True:
            at = f.tell()
            piece = f.read(11)
            if not piece:
                break
            marks.append((at, piece))
        print(encoding, len(marks), all(f.seek(at) == at and f.read(11) == piece for at, piece in reversed(marks)))
with open(path, "w", encoding="utf-16") as f:
    f.write("a")
with open(path, "a", encoding="utf-16") as f:
    f.write("b")
print(open(path, "rb").read())

# A dropped file loses nothing.
open(path, "w").write("dropped")
print(posix.stat(path).st_size, open(path).read())
posix.remove(path)
