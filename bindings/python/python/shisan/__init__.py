"""A Gomoku and Renju engine, with its solver, game review and game files.

>>> import shisan
>>> position = shisan.Position("renju", moves="h8 a1 i8 a3 j8 a5 k8 g8")
>>> shisan.Engine().search(position, nodes=1000).best_move
'l8'

`shisan.envs` has the learning environments, and `shisan.selfplay` reads self-play files.
"""

from ._boards import Board, Colour, Go, Mnk, Move, Position, Reversi
from ._engine import Engine, Line, Report
from ._gomocup import serve
from ._native import VERSION as __version__  # noqa: N811
from ._native import FormatError, IllegalMoveError
from ._records import Record, RecordedMove, parse_records, read_records
from ._review import ReviewedMove, review
from ._solver import Solution, solve

__all__ = [
    "Board",
    "Colour",
    "Engine",
    "FormatError",
    "Go",
    "IllegalMoveError",
    "Line",
    "Mnk",
    "Move",
    "Position",
    "Record",
    "RecordedMove",
    "Report",
    "Reversi",
    "ReviewedMove",
    "Solution",
    "__version__",
    "parse_records",
    "read_records",
    "review",
    "serve",
    "solve",
]
