"""Work through text a character at a time: a cipher, a tokenizer and run lengths."""

SOURCE = "total_2 = (price * 120 + shipping_cost) / 100  # all taxes included...\n" * 17000


def vigenere(text, key):
    result = []
    for i, char in enumerate(text):
        if "a" <= char <= "z":
            shift = ord(key[i % len(key)]) - ord("a")
            char = chr((ord(char) - ord("a") + shift) % 26 + ord("a"))
        result.append(char)
    return "".join(result)


def tokenize(text):
    tokens = []
    i = 0
    while i < len(text):
        start = i
        if text[i].isspace():
            i += 1
            continue
        if text[i] == "#":
            i = text.index("\n", i)
        elif text[i].isalnum():
            while text[i].isalnum() or text[i] == "_":
                i += 1
        elif text[i] in "+-*/=()":
            i += 1
        else:
            raise ValueError(text[i])
        tokens.append(text[start:i])
    return tokens


def run_lengths(text):
    encoded, previous, count = "", text[0], 0
    for char in text:
        if char != previous:
            encoded += previous if count == 1 else str(count) + previous
            previous, count = char, 0
        count += 1
    return encoded + str(count) + previous


for key in ["lemon", "pythonic"]:
    secret = vigenere(SOURCE, key)
    tokens = tokenize(secret)
    packed = [run_lengths(line) for line in secret.splitlines()]
    print(len(tokens), tokens[3], sum(token == token[::-1] for token in tokens), sum(map(len, packed)))
