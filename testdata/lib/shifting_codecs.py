# The 7-bit encodings of Chinese, Japanese and Korean, whole and byte by byte.
import codecs

for name, text in ("iso2022_jp", "a日本語¥\nb"), ("iso2022_jp_2", "é한字"), ("iso2022_jp_ext", "ｱ丂"), ("iso2022_kr", "a한글 b"), ("hz", "~中文~"):
    data = text.encode(name)
    decoder = codecs.getincrementaldecoder(name)()
    print(data, data.decode(name) == text == "".join(decoder.decode(bytes([b])) for b in data), (text + "😀").encode(name, "replace"))
