"""The batched environment, which steps thousands of boards in one call."""

from typing import Any, Unpack

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from .. import _native
from .._pickling import Versioned, exported_from
from . import _games, _rendering
from ._games import Observation, Settings


@exported_from("shisan.envs")
class BatchEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]], Versioned):
    """A Gymnasium vector environment for self-play, in which a step is one move on every board.

    An observation is for the side to move, and a reward for the side that just moved. A game
    that ends starts again in the same step, so no mask is empty. Its last observation is then in
    the info's "final_obs". A step releases the GIL, and returns new arrays.

    There can be up to 65,536 boards, with up to 2**25 points in all.
    """

    def __init__(
        self,
        num_envs: int,
        game: str = "gomoku",
        *,
        render_mode: str | None = None,
        **settings: Unpack[Settings],
    ) -> None:
        self._start = _games.empty_board(game, settings)
        self._boards = _native.Batch(self._start, num_envs)
        self.num_envs = int(num_envs)
        self.metadata = _rendering.METADATA | {"autoreset_mode": AutoresetMode.SAME_STEP}
        self.render_mode = _rendering.checked(render_mode)
        self.single_observation_space = _games.observation_space(self._start)
        self.single_action_space = spaces.Discrete(self._start.num_actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a game on every board. The seed is for `random_actions`."""
        super().reset(seed=seed)
        self._boards.reset()
        return self._show(), {}

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Play one action on each board. One outside the mask loses.

        A number that is no action raises `shisan.IllegalMoveError`, and no board moves.
        """
        actions = np.asarray(actions)
        if actions.dtype.kind not in "iu":
            raise TypeError(f"the actions must be integers, not {actions.dtype}")
        if actions.shape != (self.num_envs,):
            raise ValueError(f"the actions need the shape ({self.num_envs},), not {actions.shape}")
        rewards, ended, last_planes = self._boards.step(actions.astype(np.int64))
        info = self._endings(ended, last_planes) if last_planes.size else {}
        return self._show(), rewards, ended, np.zeros_like(ended), info

    def random_actions(self) -> NDArray[np.int64]:
        """Draw a legal action for each board, all equally likely."""
        return self._boards.pick(self.np_random.random(self.num_envs))

    def render(self) -> tuple[Any, ...]:
        """Draw each board as `render_mode` says."""
        boards = (self._start.copy()._played(history) for history in self._boards.histories())
        return tuple(_rendering.render(board, self.render_mode) for board in boards)

    def _show(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        planes, masks = self._boards.observe()
        return {
            "observation": self._stacked(planes),
            "action_mask": masks.reshape(self.num_envs, -1),
        }

    def _stacked(self, planes: NDArray[np.int8]) -> NDArray[np.int8]:
        width, height = self._start.size
        return planes.reshape(-1, height, width, 3)

    def _endings(self, ended: NDArray[np.bool_], last_planes: NDArray[np.int8]) -> dict[str, Any]:
        planes = self._stacked(last_planes)
        masks = np.zeros((len(planes), self._start.num_actions), np.int8)
        final = np.full(self.num_envs, None, object)
        final[ended] = [
            {"observation": one, "action_mask": mask}
            for one, mask in zip(planes, masks, strict=True)
        ]
        flags = {"_final_obs": ended.copy(), "_final_info": ended.copy()}
        return {"final_obs": final, "final_info": {}} | flags

    def _fields(self) -> dict[str, Any]:
        return super()._fields() | {"_boards": self._boards.histories()}

    def _restore(self, fields: dict[str, Any]) -> None:
        super()._restore(fields)
        self._boards = _native.Batch(self._start, self.num_envs)
        self._boards.replay(fields["_boards"])
