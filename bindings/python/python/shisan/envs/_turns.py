"""The PettingZoo environment, in which two agents take turns."""

from typing import Any, SupportsIndex, Unpack

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from .._boards import Colour
from .._pickling import Versioned, exported_from
from . import _games, _rendering
from ._games import Observation, Settings

COLOURS: dict[str, Colour] = {"player_0": "black", "player_1": "white"}
AGENTS = {colour: agent for agent, colour in COLOURS.items()}


def env(
    game: str = "gomoku", *, render_mode: str | None = None, **settings: Unpack[Settings]
) -> AECEnv[str, Observation, SupportsIndex | None]:
    """Make a PettingZoo environment, with the wrappers that its classic games have.

    "player_0" is Black, and begins. An illegal action ends the game, with -1 for its player and
    0 for the other.
    """
    bare = raw_env(game, render_mode=render_mode, **settings)
    judged = wrappers.TerminateIllegalWrapper(bare, illegal_reward=_games.ILLEGAL_REWARD)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(judged))


@exported_from("shisan.envs")
class raw_env(AECEnv[str, Observation, SupportsIndex | None], Versioned):  # noqa: N801
    """`env` without its wrappers: an illegal action raises `shisan.IllegalMoveError`.

    `board` is the game so far, which an engine can search.
    """

    def __init__(
        self, game: str = "gomoku", *, render_mode: str | None = None, **settings: Unpack[Settings]
    ) -> None:
        self._start = _games.empty_board(game, settings)
        self.board = self._start.copy()
        self.metadata = _rendering.METADATA | {"name": f"{game}_v0", "is_parallelizable": False}
        self.render_mode = _rendering.checked(render_mode)
        self.possible_agents = list(COLOURS)
        self.observation_spaces = {it: _games.observation_space(self.board) for it in COLOURS}
        self.action_spaces = {it: spaces.Discrete(self.board.num_actions) for it in COLOURS}

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        """Describe the planes and the action mask."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Describe the actions, as `shisan.Board.action` numbers them."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game. The rules leave nothing to chance, so the seed is for the action spaces."""
        if seed is not None:
            seeds = np.random.SeedSequence(seed).generate_state(len(COLOURS))
            for space, own_seed in zip(self.action_spaces.values(), seeds, strict=True):
                space.seed(int(own_seed))
        self.board = self._start.copy()
        self.agents = list(COLOURS)
        self._cumulative_rewards = dict.fromkeys(COLOURS, 0.0)
        self.truncations = dict.fromkeys(COLOURS, False)
        self.infos = {agent: {} for agent in COLOURS}
        self._follow_board()

    def step(self, action: SupportsIndex | None) -> None:
        """Play for the selected agent. One whose game has ended takes None."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError(f"{self.agent_selection} is still playing, so its action is not None")
        self.board.play(action)
        self._follow_board()

    def observe(self, agent: str) -> Observation:
        """Show the board as an agent sees it."""
        return _games.observe(self.board, COLOURS[agent])

    def render(self) -> str | NDArray[np.uint8] | None:
        """Draw the board as `render_mode` says."""
        return _rendering.render(self.board, self.render_mode)

    def close(self) -> None:
        """Do nothing, for there is no window."""

    def _follow_board(self) -> None:
        self.agent_selection = AGENTS[self.board.to_move]
        self.terminations = dict.fromkeys(COLOURS, self.board.is_over)
        self.rewards = {it: _games.reward(self.board, colour) for it, colour in COLOURS.items()}
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
