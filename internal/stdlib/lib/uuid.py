"""Universally unique identifiers, as RFC 4122 defines them."""

from _hashlib import new as _new_hash
from posix import urandom as _urandom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

RESERVED_NCS, RFC_4122 = "reserved for NCS compatibility", "specified in RFC 4122"
RESERVED_MICROSOFT, RESERVED_FUTURE = "reserved for Microsoft compatibility", "reserved for future definition"

int_, bytes_ = int, bytes
_FIELD_BITS = 32, 16, 16, 8, 8, 48
_set = object.__setattr__


def _safety() -> Any:
    """Return the class SafeUUID, which is made on first use so that the rest needs no enum."""
    if "SafeUUID" not in globals():
        from enum import Enum

        globals()["SafeUUID"] = Enum("SafeUUID", {"safe": 0, "unsafe": -1, "unknown": None}, module=__name__)
    return globals()["SafeUUID"]


def __getattr__(name: str) -> Any:
    if name == "SafeUUID":
        return _safety()
    raise AttributeError(f"module 'uuid' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*{*globals(), "SafeUUID"}]


def _swapped(data: bytes) -> bytes:
    """Change the byte order of the first three fields."""
    return data[3::-1] + data[5:3:-1] + data[7:5:-1] + data[8:]


def _number(hex: Any, data: Any, little: Any, fields: Any) -> int:
    if hex is not None:
        digits = (hex.replace("urn:", "").replace("uuid:", "") if ":" in hex else hex).strip("{}").replace("-", "")
        if len(digits) != 32:
            raise ValueError("badly formed hexadecimal UUID string")
        return int(digits, 16)
    if fields is None:
        if len(little if data is None else data) != 16:
            raise ValueError(f"{'bytes_le' if data is None else 'bytes'} is not a 16-char string")
        return int.from_bytes(_swapped(little) if data is None else data)
    if len(fields) != 6:
        raise ValueError("fields is not a 6-tuple")
    number = 0
    for i, (field, bits) in enumerate(zip(fields, _FIELD_BITS, strict=True), 1):
        if not 0 <= field < 1 << bits:
            raise ValueError(f"field {i} out of range (need {'an' if bits == 8 else 'a'} {bits}-bit value)")
        number = number << bits | field
    return number


def _bits(shift: int, count: int, doc: str) -> property:
    return property(lambda self: self.int >> shift & (1 << count) - 1, doc=doc)


class UUID:
    """An identifier of 128 bits, made from exactly one of hex, bytes, bytes_le, fields and int.

    A version, if one is given, overwrites the bits for it and for the variant.
    """

    __slots__ = "int", "is_safe", "__weakref__"

    def __init__(
        self, hex: Any = None, bytes: Any = None, bytes_le: Any = None, fields: Any = None, int: Any = None,
        version: Any = None, *, is_safe: Any = ...,
    ) -> None:  # fmt: skip
        if (hex is None) + (bytes is None) + (bytes_le is None) + (fields is None) + (int is None) != 4:
            raise TypeError("one of the hex, bytes, bytes_le, fields, or int arguments must be given")
        number = _number(hex, bytes, bytes_le, fields) if int is None else int
        if number >> 128:
            raise ValueError("int is out of range (need a 128-bit value)")
        if version is not None:
            if not 1 <= version <= 5:
                raise ValueError("illegal version number")
            number = number & 0xFFFFFFFF_FFFF_0FFF_3FFF_FFFFFFFFFFFF | (version << 14 | 2) << 62
        _set(self, "int", number)
        if is_safe is not ...:
            _set(self, "is_safe", is_safe)

    def __getattr__(self, name: str) -> Any:
        return _safety().unknown if name == "is_safe" else object.__getattribute__(self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        raise TypeError("UUID objects are immutable")

    def __getstate__(self) -> dict[str, Any]:
        safety = self.is_safe.value
        return {"int": self.int} if safety is None else {"int": self.int, "is_safe": safety}

    def __setstate__(self, state: dict[str, Any]) -> None:
        _set(self, "int", state["int"])
        _set(self, "is_safe", _safety()(state.get("is_safe")))

    def __eq__(self, other: object) -> Any:
        return self.int == other.int if isinstance(other, UUID) else NotImplemented

    def __lt__(self, other: object) -> Any:
        return self.int < other.int if isinstance(other, UUID) else NotImplemented

    def __le__(self, other: object) -> Any:
        return self.int <= other.int if isinstance(other, UUID) else NotImplemented

    def __gt__(self, other: object) -> Any:
        return self.int > other.int if isinstance(other, UUID) else NotImplemented

    def __ge__(self, other: object) -> Any:
        return self.int >= other.int if isinstance(other, UUID) else NotImplemented

    def __hash__(self) -> Any:
        return hash(self.int)

    def __int__(self) -> Any:
        return self.int

    def __str__(self) -> str:
        h = self.int.to_bytes(16).hex()
        return f"{h[:8]}-{h[8:12]}-{h[12:16]}-{h[16:20]}-{h[20:]}"

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"

    bytes = property(lambda self: self.int.to_bytes(16), doc="The 16 bytes, with the highest first.")
    bytes_le = property(lambda self: _swapped(self.bytes), doc="The bytes, with the first three fields reversed.")
    hex = property(lambda self: self.int.to_bytes(16).hex(), doc="The 32 hexadecimal digits.")
    urn = property(lambda self: f"urn:uuid:{self}", doc="The identifier as a URN.")
    time_low = _bits(96, 32, "The first field.")
    time_mid = _bits(80, 16, "The second field.")
    time_hi_version = _bits(64, 16, "The third field.")
    clock_seq_hi_variant = _bits(56, 8, "The fourth field.")
    clock_seq_low = _bits(48, 8, "The fifth field.")
    clock_seq = _bits(48, 14, "The sequence number.")
    node = _bits(0, 48, "The last field.")

    @property
    def fields(self) -> tuple[Any, ...]:
        """The six fields."""
        times = self.time_low, self.time_mid, self.time_hi_version
        return *times, self.clock_seq_hi_variant, self.clock_seq_low, self.node

    @property
    def time(self) -> Any:
        """The timestamp, in tenths of microseconds since 1582."""
        return (self.time_hi_version % 4096 << 16 | self.time_mid) << 32 | self.time_low

    @property
    def variant(self) -> str:
        """Whose layout the identifier has."""
        bits = self.int >> 61 & 7
        return RESERVED_NCS if bits < 4 else RFC_4122 if bits < 6 else RESERVED_MICROSOFT if bits == 6 else RESERVED_FUTURE

    @property
    def version(self) -> Any:
        """The version, or None in another variant than RFC 4122's."""
        return int_(self.int >> 76 & 15) if self.int >> 62 & 3 == 2 else None


def _best_address(text: str) -> int | None:
    """Pick a hardware address out of some text. One that the interface's maker gave is best."""
    from _re import findall

    words = findall(r"(?i)(?<![\w:.])[\da-f]{1,2}(?:[:.-][\da-f]{1,2}){5}(?![\w:.])|(?<=0x)[\da-f]{12}\b", text)
    found = [int("".join(part.zfill(2) for part in findall(r"\w+", word)), 16) for word in words]
    return min((n for n in found if 0 < n < 2**48 - 1), key=lambda n: n >> 41 & 1, default=None)


def _unix_getnode() -> int | None:
    """Read the list of interfaces that Linux keeps."""
    from glob import glob

    text = ""
    for name in sorted(glob("/sys/class/net/*/address")):
        try:
            with open(name) as file:
                text += file.read()
        except OSError:
            pass
    return _best_address(text)


def _asking(command: str) -> Any:
    """Make a function that looks in the output of a command, for the systems that have it."""

    def getter() -> int | None:
        import subprocess

        try:
            return _best_address(subprocess.run(command.split(), capture_output=True).stdout.decode("latin-1"))
        except OSError:
            return None

    return getter


_ip_getnode, _ifconfig_getnode, _arp_getnode, _netstat_getnode, _lanscan_getnode = _GETTERS = [
    _asking(command) for command in ("ip link", "ifconfig -a", "arp -an", "netstat -ian", "lanscan -ai")
]


def _random_getnode() -> int:
    """Return a random address, with the multicast bit set so that it is no interface's."""
    return int.from_bytes(_urandom(6)) | 1 << 40


_node = _last_timestamp = _UuidCreate = None


def getnode() -> int:
    """Return the 48-bit hardware address of a network interface, or a random one that stays the same."""
    global _node
    if _node is None:
        found = (getter() for getter in [_unix_getnode, *_GETTERS, _random_getnode])
        _node = next(address for address in found if address is not None and address >> 48 == 0)
    return _node


def _of_time(node: int | None, clock_seq: int | None) -> UUID:
    global _last_timestamp
    import random
    import time

    ticks = time.time_ns() // 100 + 122192928000000000  # from 1582
    _last_timestamp = ticks = max(ticks, (_last_timestamp or 0) + 1)
    sequence = divmod((random.getrandbits(14) if clock_seq is None else clock_seq) % 2**14, 256)
    times = ticks % 2**32, (ticks >> 32) % 2**16, (ticks >> 48) % 2**12
    return UUID(fields=(*times, *sequence, getnode() if node is None else node), version=1)


def _generate_time_safe() -> tuple[bytes, int]:
    """Return the bytes of a new identifier, and the SafeUUID that says that other processes were not consulted."""
    return _of_time(None, None).bytes, -1


def uuid1(node: int | None = None, clock_seq: int | None = None) -> UUID:
    """Make an identifier of the time, a sequence number and the address of this machine."""
    # Packages that freeze time set _generate_time_safe to None.
    if node is not None or clock_seq is not None or globals()["_generate_time_safe"] is None:
        return _of_time(node, clock_seq)
    data, safety = _generate_time_safe()
    return UUID(bytes=data, is_safe=_safety()(safety if safety in (0, -1) else None))


def _stamped(data: bytes, version: int) -> UUID:
    """Make an identifier of 16 bytes, with the bits of a version and of the variant."""
    raw = bytearray(data[:16])
    raw[6], raw[8] = raw[6] & 15 | version << 4, raw[8] & 63 | 128
    return UUID(None, None, None, None, int.from_bytes(raw))


def _named(algorithm: str, version: int, namespace: UUID, name: str | bytes) -> UUID:

    data = namespace.bytes + (name.encode() if isinstance(name, str) else name)
    return _stamped(_new_hash(algorithm, data).digest(), version)


def uuid3(namespace: UUID, name: str | bytes) -> UUID:
    """Make an identifier from the MD5 hash of a name in a namespace."""
    return _named("md5", 3, namespace, name)


def uuid4() -> UUID:
    """Make a random identifier."""
    return _stamped(_urandom(16), 4)


def uuid5(namespace: UUID, name: str | bytes) -> UUID:
    """Make an identifier from the SHA-1 hash of a name in a namespace."""
    return _named("sha1", 5, namespace, name)


NAMESPACE_DNS, NAMESPACE_URL, NAMESPACE_OID, NAMESPACE_X500 = (
    UUID(f"6ba7b81{digit}-9dad-11d1-80b4-00c04fd430c8") for digit in "0124"
)


def main() -> None:
    """Print an identifier, as the command line asks."""
    import argparse

    parser = argparse.ArgumentParser(description="Print a new UUID.")
    parser.add_argument("-u", "--uuid", choices=["uuid1", "uuid3", "uuid4", "uuid5"], default="uuid4", help="the kind")
    parser.add_argument("-n", "--namespace", help="for uuid3 and uuid5: a UUID, or @dns, @url, @oid or @x500")
    parser.add_argument("-N", "--name", help="for uuid3 and uuid5: the name")
    args = parser.parse_args()
    if args.uuid in ("uuid1", "uuid4"):
        print(globals()[args.uuid]())
    elif args.namespace and args.name:
        known = globals().get(args.namespace.replace("@", "NAMESPACE_").upper())
        print(globals()[args.uuid](known if isinstance(known, UUID) else UUID(args.namespace), args.name))
    else:
        parser.error(f"Incorrect number of arguments. {args.uuid} requires a namespace and a name.")


if __name__ == "__main__":
    main()
