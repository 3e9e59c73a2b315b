"""As much of Windows's rules for paths as PureWindowsPath needs, for where there is no ntpath."""

sep, altsep = "\\", "/"

_DEVICES = {"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"} | {port + n for port in ("COM", "LPT") for n in "123456789¹²³"}


def normcase(path: str) -> str:
    return path.replace(altsep, sep).lower()


def splitroot(path: str) -> tuple[str, str, str]:
    path = path.replace(altsep, sep)
    length = 2 * (path[1:2] == ":" and path[0] != sep)
    if path[:2] == sep * 2:  # a server and a share, or a device
        length = len(sep.join(path.split(sep)[: 6 if path[:8].upper() == "\\\\?\\UNC\\" else 4]))
    root = sep * (path[length : length + 1] == sep)
    return path[:length], root, path[length + len(root) :]


def isabs(path: str) -> bool:
    return path[1:3] == ":\\" or path[:2] == sep * 2


def isreserved(path: str) -> bool:
    for name in splitroot(path)[2].split(sep):
        unusable = name[-1:] in (".", " ") and name not in (".", "..") or any(c in '"*:<>?|' or c < " " for c in name)
        if unusable or name.partition(".")[0].rstrip(" ").upper() in _DEVICES:
            return True
    return False


def join(path: str, *more: str) -> str:
    drive, root, rest = splitroot(path)
    for new_drive, new_root, new_rest in map(splitroot, more):
        if new_root or new_drive and new_drive.lower() != drive.lower():
            root, rest = new_root, new_rest
        else:
            rest += sep * (rest[-1:] not in ("", sep)) + new_rest
        drive = new_drive or drive
    return drive + (root or sep * (bool(rest) and drive[-1:] not in ("", ":", sep))) + rest
