"""Move orders through their states, with permissions."""
import json
from enum import Flag, StrEnum, auto, unique

@unique
class State(StrEnum):
    NEW = auto()
    PAID = auto()
    SENT = auto()

    @classmethod
    def _missing_(cls, value):
        return cls.__members__.get(str(value).strip().upper())

class Right(Flag):
    READ = auto()
    BILL = auto()
    SHIP = auto()
    CLERK = READ | BILL

MOVES = {(State.NEW, State.PAID): Right.BILL, (State.PAID, State.SENT): Right.SHIP | Right.READ}
state = State.NEW
for wish, rights in [("sent", Right.CLERK), (" Paid", Right.CLERK), ("sent", Right.CLERK), ("lost", ~Right(0)), ("sent", ~Right.BILL)]:
    try:
        if (needed := MOVES[state, State(wish)]) not in rights:
            raise PermissionError(f"{rights} lacks {needed & ~rights!r}")
        state = State(wish)
        print(json.dumps({"state": state}), list(rights))
    except (KeyError, ValueError, PermissionError) as error:
        print(type(error).__name__, error)
