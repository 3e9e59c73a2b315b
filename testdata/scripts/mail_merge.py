"""Fill in letters from a template."""
import string, textwrap
from datetime import date

LETTER = string.Template(textwrap.dedent("""\
    Dear $name,

    Your order ${order}A, of $$$total, left our warehouse on $day and should reach you within three to five working days.
"""))
for person in [{"name": "mary-ann o'neil", "order": 17, "total": f"{1234.5:,.2f}"}, {"name": "li wei"}]:
    fields = person | {"name": string.capwords(person["name"]), "day": f"{date(2024, 7, 4):%B %d, %Y}"}
    try:
        text = LETTER.substitute(fields)
    except KeyError as error:
        print("missing", error, "of", LETTER.get_identifiers())
        text = LETTER.safe_substitute(fields)
    print(textwrap.indent("\n".join(textwrap.fill(line, 44) for line in text.splitlines()), "> "))
