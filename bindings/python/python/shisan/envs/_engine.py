"""The Gymnasium environment, in which the engine is the opponent."""

from typing import Any, Literal, SupportsIndex, Unpack

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._boards import Colour, Position
from .._engine import FULL_STRENGTH, Engine
from .._pickling import Versioned, exported_from
from . import _games, _rendering
from ._games import Observation, Settings

COLOURS: tuple[Colour, ...] = ("black", "white")
# Unlike a time, this repeats its games.
FULL_STRENGTH_NODES = 100_000


@exported_from("shisan.envs")
class EngineEnv(gymnasium.Env[Observation, SupportsIndex], Versioned):
    """A game against the engine at a `level` from 1 to 10, in which a step is a move and its reply.

    The agent's `colour` is "black", "white", or "random" for a new draw in each game. `time` and
    `nodes` limit the engine's moves. Without them level 10 has 100,000 nodes in five in a row,
    and a second in the other games. A seed repeats the games, unless time limits the engine.

    `board` is the game so far. The info holds "action_mask", and "colour", the agent's.
    """

    metadata = _rendering.METADATA

    def __init__(
        self,
        game: str = "gomoku",
        *,
        level: int = 3,
        colour: Colour | Literal["random"] = "black",
        time: float | None = None,
        nodes: int | None = None,
        render_mode: str | None = None,
        **settings: Unpack[Settings],
    ) -> None:
        if colour not in (*COLOURS, "random"):
            raise ValueError(f"colour must be 'black' or 'white' or 'random', not {colour!r}")
        self._start = _games.empty_board(game, settings)
        self.board = self._start.copy()
        is_unlimited = level == FULL_STRENGTH and time is None and nodes is None
        if is_unlimited and isinstance(self.board, Position):
            nodes = FULL_STRENGTH_NODES
        self._engine, self._level, self._time, self._nodes = Engine(), level, time, nodes
        # Bad settings should fail here, and not in the middle of a game.
        self._engine.choose_move(self.board, level, time=0)
        self._engine.choose_move(self.board, 1, time=time, nodes=nodes)
        self._colours = COLOURS if colour == "random" else (colour,)
        self._colour, self._is_running = self._colours[0], False
        self.render_mode = _rendering.checked(render_mode)
        self.observation_space = _games.observation_space(self.board)
        self.action_space = spaces.Discrete(self.board.num_actions)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a game. If the agent is White, the engine has made its first move."""
        super().reset(seed=seed)
        self.board = self._start.copy()
        self._colour = self._colours[self.np_random.integers(len(self._colours))]
        self._is_running = True
        if self._colour == "white":
            self._reply()
        return self._show()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play an action, and let the engine reply. An action outside the mask loses."""
        if not self._is_running:
            raise gymnasium.error.ResetNeeded("no game is in progress: call reset()")
        action = self.board.action(action)
        is_illegal = not self.board.is_over and not self.board.action_mask()[action]
        if not is_illegal and not self.board.is_over:
            self.board.play(action)
            try:
                self._reply()
            except KeyboardInterrupt:
                self.board.undo()
                raise
        self._is_running = not is_illegal and not self.board.is_over
        reward = _games.ILLEGAL_REWARD if is_illegal else _games.reward(self.board, self._colour)
        observation, info = self._show()
        return observation, reward, not self._is_running, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return the mask in the form that MaskablePPO of sb3-contrib asks for."""
        return self.board.action_mask().astype(np.bool_)

    def render(self) -> Any:  # noqa: ANN401
        """Draw the board as `render_mode` says."""
        return _rendering.render(self.board, self.render_mode)

    def _reply(self) -> None:
        if not self.board.is_over:
            seed = int(self.np_random.integers(1 << 63))
            self.board.play(
                self._engine.choose_move(
                    self.board, self._level, time=self._time, nodes=self._nodes, seed=seed
                )
            )

    def _show(self) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        observation = _games.observe(self.board, self._colour)
        return observation, {
            "action_mask": observation["action_mask"].copy(),
            "colour": self._colour,
        }
