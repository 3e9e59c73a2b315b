"""Parse command lines with click: groups, typed options, prompts, help and errors."""

import hashlib

import click
from click.testing import CliRunner


@click.group(context_settings={"terminal_width": 72})
@click.option("-v", "--verbose", count=True, help="Say more; may be repeated.")
@click.pass_context
def stock(context, verbose):
    """Keep track of what is on the shelves."""
    context.obj = {"verbose": verbose}


@stock.command()
@click.argument("names", nargs=-1, required=True)
@click.option("--count", type=click.IntRange(1, 500), default=1, show_default=True)
@click.option("--unit", type=click.Choice(["box", "kg"]), prompt=True)
@click.option("--due", type=click.DateTime(["%Y-%m-%d"]))
@click.pass_obj
def add(settings, names, count, unit, due):
    """Put NAMES on the shelves."""
    for name in names:
        click.secho(f"{count} {unit} of {name} by {due} ({settings})", fg="green")


runner, digest = CliRunner(), hashlib.sha256()
for n in range(300):
    for line in f"-vv add tea rice --count {n * 2} --due 2024-02-{n % 31 + 1:02}", "add --help", "add --cont 3 tea":
        result = runner.invoke(stock, line, input="ton\nkg\n")
        digest.update(result.output.encode())
        if n == 1:
            print(result.exit_code, result.output)
print(digest.hexdigest())
