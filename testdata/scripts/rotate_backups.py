"""Copy a project, compress its logs and keep only the newest copies."""
import contextlib, fnmatch, glob, gzip, os, shutil, stat, tempfile, time

with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
    os.makedirs("site/logs")
    for name in "index.html", "cache.tmp", "logs/app.log":
        with open(os.path.join("site", name), "w") as file:
            print(*range(500), sep="\n", file=file)
    os.chmod("site/index.html", 0o640)
    for day in range(4):
        target = time.strftime("backup-%Y%m%d", time.gmtime(1704067200 + day * 86400))
        shutil.copytree("site", target, ignore=shutil.ignore_patterns("*.tmp"))
        for log in glob.iglob(target + "/**/*.log", recursive=True):
            with open(log, "rb") as source, gzip.open(log + ".gz", "wb") as packed:
                shutil.copyfileobj(source, packed)
            os.remove(log)
    for old in sorted(fnmatch.filter(os.listdir(), "backup-*"))[:-2]:
        shutil.rmtree(old)
    shutil.move(target, "latest")
    print(sorted(glob.glob("[bl]*/**", recursive=True)), stat.filemode(os.stat("latest/index.html").st_mode))
    with gzip.open("latest/logs/app.log.gz", "rt") as file:
        print(sum(map(int, file)))
for broken in b"plain text", gzip.compress(b"x" * 99)[:-9]:
    try:
        gzip.decompress(broken)
    except (gzip.BadGzipFile, EOFError) as error:
        print(repr(error))
