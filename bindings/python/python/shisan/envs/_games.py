"""What the environments share: their boards, spaces, observations and rewards."""

from collections.abc import Callable
from inspect import signature
from typing import Any, TypeAlias, TypedDict

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._boards import Board, Colour, Go, Mnk, Position, Reversi, Size

GAMES: dict[str, Callable[..., Board]] = {
    "gomoku": Position,
    "mnk": Mnk,
    "reversi": Reversi,
    "go": Go,
}
ILLEGAL_REWARD = -1.0

Observation: TypeAlias = dict[str, NDArray[np.int8]]


class Settings(TypedDict, total=False):
    """The arguments of the boards."""

    rule: str | int
    size: Size
    win: int
    komi: float


def empty_board(game: str, settings: Settings) -> Board:
    """Make the board that each game starts from."""
    if game not in GAMES:
        raise ValueError(f"game must be {' or '.join(map(repr, GAMES))}, not {game!r}")
    known = [name for name in signature(GAMES[game]).parameters if name != "moves"]
    for name in settings.keys() - known:
        raise TypeError(f"{game} has no setting {name!r}: it takes {' and '.join(known) or 'none'}")
    return GAMES[game](**settings)


def observation_space(board: Board) -> spaces.Space[Any]:
    """Describe what `observe` returns."""
    return spaces.Dict(
        {key: spaces.Box(0, 1, array.shape, np.int8) for key, array in observe(board, None).items()}
    )


def observe(board: Board, colour: Colour | None) -> Observation:
    """Show the board to a player. One who is not to move has no legal actions."""
    has_turn = colour == board.to_move
    mask = board.action_mask() if has_turn else np.zeros(board.num_actions, np.int8)
    return {"observation": board.observation(colour), "action_mask": mask}


def reward(board: Board, colour: Colour) -> float:
    """Say what the result of the game, if it has one, is worth to a player."""
    return 0.0 if board.winner is None else 1.0 if board.winner == colour else -1.0
