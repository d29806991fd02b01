"""A board as text or as pixels."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .. import _look
from .._boards import Board

METADATA: dict[str, Any] = {"render_modes": ["human", "ansi", "rgb_array"], "render_fps": 2}
# Pixels for a cell. Video encoders want even sides.
CELL = 32


def checked(mode: str | None) -> str | None:
    """Refuse a mode that there is not."""
    modes = METADATA["render_modes"]
    if mode is not None and mode not in modes:
        raise ValueError(f"render_mode must be {' or '.join(map(repr, modes))}, not {mode!r}")
    return mode


def render(board: Board, mode: str | None) -> str | NDArray[np.uint8] | None:
    """Do what `render` of an environment does."""
    if mode == "ansi":
        return str(board)
    if mode == "rgb_array":
        return _pixels(board)
    if mode == "human":
        print(board, end="\n\n")
    else:
        gymnasium.logger.warn("render() was called on an environment that has no render_mode")
    return None


def _pixels(board: Board) -> NDArray[np.uint8]:
    width, height = board.size
    image = np.empty(((height + 1) * CELL, (width + 1) * CELL, 3), np.uint8)
    image[:] = _look.FELT if board._has_squares else _look.WOOD
    xs, ys = (
        [round((line + 1) * CELL) for line in _look.grid_lines(side, board._has_squares)]
        for side in board.size
    )
    image[ys[0] : ys[-1] + 1, xs] = image[ys, xs[0] : xs[-1] + 1] = _look.INK

    down, across = np.abs(np.mgrid[:CELL, :CELL] / CELL - 0.5)
    distance = np.hypot(down, across)

    def paint(move: str | int, depth: NDArray[np.float64], colour: tuple[int, int, int]) -> None:
        """Fill where `depth` is positive, with an edge that fades over one pixel."""
        top, left = (CELL // 2 + CELL * it for it in divmod(board.action(move), width))
        cell = image[top : top + CELL, left : left + CELL]
        cover = np.clip(depth * CELL + 0.5, 0, 1)[..., None]
        cell[:] = cover * colour + (1 - cover) * cell

    for action in range(width * height):
        if colour := board.stone(action):
            paint(action, _look.STONE_RADIUS - distance, _look.INK)
            paint(action, _look.STONE_RADIUS - 1 / CELL - distance, _look.STONES[colour])
    for move in set(board.moves[-1:]) - {"pass"}:
        paint(move, _look.LAST_MOVE_RADIUS - distance, _look.MARK)
    cross = np.minimum(
        2 / CELL - np.abs(down - across), _look.CROSS_REACH - np.minimum(down, across)
    )
    for point in board._marks():
        paint(point, cross, _look.MARK)
    return image
