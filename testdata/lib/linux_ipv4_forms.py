# The short, octal and hexadecimal forms of an address, as glibc reads them. No name is looked up.
import socket


def outcome(function, *args):
    try:
        return function(*args)
    except (OSError, ValueError) as e:
        return repr(e)


def numeric(host):
    return socket.getaddrinfo(host, 80, type=socket.SOCK_STREAM, flags=socket.AI_NUMERICHOST)[0][4]


for text in [
    *"127.1 1 00 0x7f.1 0X7F.0.01 010.1.1.1 08.1 1.2.3 1.2.65535 1.2.65536 1.16777215 1.16777216 4294967295 4294967296".split(),
    *"256.1 1.2.3.256 1.2.3.4.5 1.2.3. 0x 0x.1 1.2.3.4x +1 1_0 0b1 0o7 ::1".split(),
    "", "1.2.3.4 x", "1.2.3.4\n", " 1.2.3.4", "1 .2",
]:
    print(repr(text), outcome(socket.inet_aton, text), outcome(numeric, text))
for text in "127.1", "01.2.3.4", "1\0":
    print(outcome(socket.inet_aton, text), outcome(socket.inet_pton, socket.AF_INET, text))
