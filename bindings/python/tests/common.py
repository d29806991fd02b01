import pickle
from copy import deepcopy
from pathlib import Path
from random import Random
from typing import TypeVar

from shisan import Board

PACKAGE = Path(__file__).parents[1]
ROOT = PACKAGE.parents[1]
STORED = ROOT / "tests/stored/version1"

# Black's h8 would be a double three.
DOUBLE_THREE = "g8 a1 i8 a3 h7 a5 h9 a15"
# Black is to move and wins by threats, but has no four.
THREAT_WIN = "h8 a1 i8 a3 j9 a6 j10 o1"
# Black is to move, and only l8 makes five.
ONE_FIVE = "h8 g8 i8 a1 j8 a3 k8 a5"


Value = TypeVar("Value")


def copies(value: Value) -> list[Value]:
    return [pickle.loads(pickle.dumps(value, protocol)) for protocol in (2, 5)] + [deepcopy(value)]


def played_out(board: Board, rng: Random) -> Board:
    while not board.is_over:
        board.play(rng.choice(board.legal_moves()))
    return board
