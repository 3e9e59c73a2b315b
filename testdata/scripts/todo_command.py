"""A to-do list with subcommands."""
import argparse, contextlib, datetime, io, os

os.environ["COLUMNS"] = "72"
tasks = []
parser = argparse.ArgumentParser(prog="todo", description="Keep a list of things to do.", epilog="Data stays on this machine.")
parser.add_argument("-v", "--verbose", action="count", default=0, help="say more; may be repeated")
parser.add_argument("--version", action="version", version="%(prog)s 1.2")
commands = parser.add_subparsers(dest="command", required=True)
add = commands.add_parser("add", help="add a task", formatter_class=argparse.ArgumentDefaultsHelpFormatter)
add.add_argument("words", nargs="+", help="what is to be done")
add.add_argument("--due", type=datetime.date.fromisoformat, metavar="DATE", help="the last day")
add.add_argument("-p", "--priority", choices=["low", "high"], default="low", help="how much it matters")
add.set_defaults(run=lambda a: tasks.append((" ".join(a.words), a.due, a.priority)))
show = commands.add_parser("list", aliases=["ls"], help="show the tasks")
group = show.add_mutually_exclusive_group()
group.add_argument("--all", action=argparse.BooleanOptionalAction)
group.add_argument("--limit", type=int)
show.set_defaults(run=lambda a: print(a.verbose, tasks[: a.limit]))
for line in ["add buy milk --due 2024-05-01", "add call -phigh", "-vv ls --lim 1", "-h", "add -h", "--version", "", "add x --due soon", "ls --all --limit 1", "ls extra"]:
    with contextlib.redirect_stderr(io.StringIO()) as errors:
        try:
            args = parser.parse_args(line.split())
            args.run(args)
        except SystemExit as stop:
            print(errors.getvalue(), "exit", stop.code)
