"""Turn a little Markdown into HTML."""
import html, itertools, re, unicodedata

TEXT = "# Crème & Co\nSome **bold**, *slanted* and `a<b` text,\nwith a [link](http://x.org/?a=1&b=2).\n\n- one\n- two *2*\n\n## Straße 2"
INLINE = re.compile(r"""
    `(?P<code>[^`]+)` | \*\*(?P<strong>.+?)\*\* | (?<!\*)\*(?P<em>[^*]+)\*
  | \[(?P<label>[^]]+)\]\((?P<a>[^)]+)\)""", re.VERBOSE)

def span(m):
    return m.expand(r'<a href="\g<a>">\g<label></a>') if m.lastgroup == "a" else f"<{m.lastgroup}>{m[m.lastgroup]}</{m.lastgroup}>"

def slug(title):
    letters = "".join(c for c in unicodedata.normalize("NFD", title.casefold()) if not unicodedata.combining(c))
    return re.sub(r"\W+", "-", letters)

for mark, lines in itertools.groupby(TEXT.splitlines(), lambda line: line and re.match(r"#+|-|", line)[0] + " "):
    raw = [line.removeprefix(mark) for line in lines]
    texts = [INLINE.sub(span, html.escape(line)) for line in raw]
    if mark.startswith("#"):
        print(f'<h{len(mark) - 1} id="{slug(raw[0])}">{texts[0]}</h{len(mark) - 1}>')
    elif mark:
        print("<ul>" + "".join(f"<li>{t}</li>" for t in texts) + "</ul>" if mark == "- " else f"<p>{' '.join(texts)}</p>")
for bad in "(a", "a**", "[z-a]", r"(?<=a+)b":
    try:
        re.compile(bad)
    except re.error as error:
        print(error)
