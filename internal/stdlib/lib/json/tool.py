"""Check and lay out JSON from the command line: pitu -m json.tool [infile [outfile]]."""

import argparse
import json
import sys


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m json.tool", description="Check JSON and lay it out.")
    parser.add_argument("infile", nargs="?", default="-", help="the file to read, by default standard input")
    parser.add_argument("outfile", nargs="?", help="the file to write, by default standard output")
    parser.add_argument("--sort-keys", action="store_true", help="put the keys of objects in order")
    parser.add_argument("--no-ensure-ascii", action="store_true", help="leave characters past ASCII as they are")
    parser.add_argument("--json-lines", action="store_true", help="read each line as a document")
    layout = parser.add_mutually_exclusive_group()
    layout.add_argument("--indent", type=int, default=4, help="indent by so many spaces")
    layout.add_argument("--tab", dest="indent", action="store_const", const="\t", help="indent by tabs")
    layout.add_argument("--no-indent", dest="indent", action="store_const", const=None, help="write one line")
    layout.add_argument("--compact", action="store_true", help="write one line without spaces")
    return parser


def main() -> None:
    """Run the command."""
    args = _parser().parse_args()
    encoder = json.JSONEncoder(
        sort_keys=args.sort_keys,
        ensure_ascii=not args.no_ensure_ascii,
        indent=None if args.compact else args.indent,
        separators=(",", ":") if args.compact else None,
    )
    try:
        # All is read first, since the output may replace the input.
        with sys.stdin if args.infile == "-" else open(args.infile, encoding="utf-8") as source:
            values = [json.loads(text) for text in (source if args.json_lines else [source.read()])]
    except ValueError as error:
        raise SystemExit(error) from None
    with sys.stdout if args.outfile is None else open(args.outfile, "w", encoding="utf-8") as target:
        target.writelines(encoder.encode(value) + "\n" for value in values)


if __name__ == "__main__":
    try:
        main()
    except BrokenPipeError as error:
        sys.exit(error.errno)
