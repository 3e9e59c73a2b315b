"""Tidy a spreadsheet export."""
import csv, io, re, sys, tempfile, unicodedata
from pathlib import Path

RAW = '\ufeffName;E-Mail;Phone;Note\r\n" josé  GARCÍA ";Jose@Example.COM;(555) 010-2000;"two\r\nlines"\r\nann lee;bad;555.010.3000;\r\nJosé García;jose@example.com;5550102000;dup\r\n\r\nBo;bo@x.org\r\n'
with tempfile.TemporaryDirectory() as folder:
    source = Path(folder, "in.csv")
    source.write_bytes(RAW.encode())
    with source.open(newline="", encoding="utf-8-sig") as file:
        dialect = csv.Sniffer().sniff(file.readline(), ";,")
        file.seek(0)
        reader, seen = csv.DictReader(file, delimiter=dialect.delimiter, restval=""), {}
        for row in reader:
            email = row["E-Mail"].casefold()
            if not re.fullmatch(r"[^@\s]+@[^@\s]+\.\w+", email):
                print("rejected line", reader.line_num, row)
                continue
            name = " ".join(row["Name"].split()).title()
            plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
            seen.setdefault(email, {"name": name, "ascii": plain, "phone": re.sub(r"\D", "", row["Phone"]), "note": row["Note"]})
writer = csv.DictWriter(sys.stdout, ["name", "ascii", "phone", "note"], quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
writer.writeheader()
writer.writerows(seen.values())
try:
    list(csv.reader(io.StringIO('a,"b"c\n'), strict=True))
except csv.Error as error:
    print(error)
