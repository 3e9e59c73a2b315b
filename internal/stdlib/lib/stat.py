"""Constants and functions that interpret the results of os.stat()."""

from _stat import *

SF_RESTRICTED = 1 << 19

# Windows's st_file_attributes, from the lowest bit up.
globals().update(
    (f"FILE_ATTRIBUTE_{name}", 1 << bit)
    for bit, name in enumerate(
        "READONLY HIDDEN SYSTEM - DIRECTORY ARCHIVE DEVICE NORMAL TEMPORARY SPARSE_FILE REPARSE_POINT COMPRESSED "
        "OFFLINE NOT_CONTENT_INDEXED ENCRYPTED INTEGRITY_STREAM VIRTUAL NO_SCRUB_DATA".split()
    )
    if name != "-"
)
