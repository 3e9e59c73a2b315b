"""Pull the links out of a page, and drop their tracking parameters."""
import html, re
from urllib.parse import parse_qsl, quote, unquote, urlencode, urljoin, urlsplit

PAGE = """<a href="../shop/caf%C3%A9?id=7&amp;utm_source=mail&amp;q=a+b#top">Caf&eacute; &amp; bar</a>
<A class=x HREF='//cdn.example.org:8443/a/./b'>&#9733; files</A> <a href="mailto:ann@example.org">&lt;write&gt;</a>"""
for _, target, label in re.findall(r"""<a\b[^>]*?href=(["'])(.*?)\1[^>]*>(.*?)</a>""", PAGE, re.I | re.S):
    url = urlsplit(urljoin("https://example.org/blog/2024/post", html.unescape(target)))
    query = urlencode([(k, v) for k, v in parse_qsl(url.query) if not k.startswith("utm_")])
    print(html.unescape(label), url.hostname, url.port, unquote(url.path), url._replace(query=query, fragment="").geturl())
print(html.escape("<b title='x'>\"&"), quote("a b/ü?"), urlencode({"tag": ["a", "b&c"]}, doseq=True))
