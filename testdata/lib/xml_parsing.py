# pyexpat: events in pieces of any size, encodings, errors and their places, and the limit on entities.
import xml.etree.ElementTree as ET
from xml.dom import minidom
from xml.parsers import expat

document = """<?xml version="1.0"?><!DOCTYPE a [<!ENTITY who "<i>w&#246;rld</i>"><!ATTLIST b n NMTOKENS " 1  2 ">]>
<a xmlns="urn:a" xmlns:p="urn:p" p:k="x &lt;\ty">hé &who;\r\n<b/><![CDATA[<raw>]]><?go now?><!--note--></a>"""


def events(data, size):
    parser, seen = expat.ParserCreate(namespace_separator=" "), []
    for name in "StartElement EndElement CharacterData Comment ProcessingInstruction StartNamespaceDecl EntityDecl".split():
        setattr(parser, name + "Handler", lambda *args, name=name: seen.append("".join(args) if name == "CharacterData" else repr(args)))
    for at in range(0, len(data), size):
        parser.Parse(data[at : at + size])
    parser.Parse(b"", True)
    return "".join(seen)


whole = events(document.encode(), 1000)
print(whole, [events(document.encode(encoding), size) == whole for encoding in ("utf-8", "utf-16") for size in (1, 7)])
print(ET.tostring(ET.fromstring(document)), minidom.parseString(document).documentElement.toxml())
print(ET.fromstring('<?xml version="1.0" encoding="cp1252"?><a>€</a>'.encode("cp1252")).text)

bomb = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
for bad in [
    "", "<a>", "<a></b>", "<a x='1' x='2'/>", "<a>&no;</a>", "<a/><b/>", "<a>\n\0</a>", "<p:a/>", "<a>&#0;</a>", "<a x=1/>",
    '<!DOCTYPE a [<!ENTITY e "&e;">]><a>&e;</a>', f'<!DOCTYPE a [<!ENTITY e0 "{"ha" * 500}">{bomb}]><a>&e9;</a>',
]:
    try:
        expat.ParserCreate(namespace_separator=" ").Parse(bad, True)
    except expat.ExpatError as error:
        print(error)
