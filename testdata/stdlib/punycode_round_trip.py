# Punycode both ways, with repeated and mixed characters, and on a long text.
for text in ["", "abc", "bücher", "üaüéü-中a中é", "ü" * 4000 + "é-a" * 500]:
    data = text.encode("punycode")
    print(data[:30], data[-30:], len(data), data.decode("punycode") == text)
