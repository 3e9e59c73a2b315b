# _tokenize counts columns in characters, and gives the tokens that come before a fault.
from _tokenize import TokenizerIter

for source in ["if é:  # note\n\n    x = f'{é!r}' '''a\nb'''\ny", "a = (1,\n"]:
    try:
        for token in TokenizerIter(iter(source.splitlines(True)).__next__, extra_tokens=True):
            print(token)
    except SyntaxError as e:
        print(type(e).__name__)
