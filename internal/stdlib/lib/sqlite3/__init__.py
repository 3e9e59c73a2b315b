"""SQLite databases, through the interface of PEP 249."""

from sqlite3.dbapi2 import *
from sqlite3.dbapi2 import __getattr__
