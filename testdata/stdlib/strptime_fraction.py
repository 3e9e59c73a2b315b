# %f takes one to six digits, and only those of ASCII.
from datetime import datetime

for text in ["1.3", "1.003", "1.123456", "1.1234567", "1.\u0663", "1.3\u0663"]:
    try:
        print(datetime.strptime(text, "%S.%f").time())
    except ValueError as e:
        print(ascii(e))
