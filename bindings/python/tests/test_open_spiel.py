"""OpenSpiel, as a referee that shares no code with us."""

import random

import numpy as np
import pyspiel
import pytest

from shisan import Position
from shisan.envs import BatchEnv


# The small board is there for its draws.
@pytest.mark.parametrize(("size", "games", "endings"), [(15, 10_000, 2), (6, 1000, 3)])
def test_random_freestyle_games_end_alike(size: int, games: int, endings: int) -> None:
    game, rng = pyspiel.load_game("gomoku", {"size": size}), random.Random(1)
    returns, seen = {"black": [1, -1], "white": [-1, 1], None: [0, 0]}, set()
    for _ in range(games):
        theirs, ours = game.new_initial_state(), Position(size=size)
        for action in rng.sample(range(size * size), size * size):
            theirs.apply_action(action)
            ours.play(action)
            assert ours.is_over == theirs.is_terminal(), ours
            if ours.is_over:
                break
        assert returns[ours.winner] == theirs.returns(), ours
        seen.add(ours.winner)
    assert len(seen) == endings


def test_the_games_of_a_batch_end_alike() -> None:
    game, batch, endings = pyspiel.load_game("gomoku"), BatchEnv(1000), 0
    states = [game.new_initial_state() for _ in range(batch.num_envs)]
    batch.reset(seed=1)
    while endings < 10_000:
        actions = batch.random_actions()
        _, rewards, ended, _, _ = batch.step(actions)
        for state, action in zip(states, actions.tolist(), strict=True):
            state.apply_action(action)
        assert ended.tolist() == [state.is_terminal() for state in states]
        for index in np.flatnonzero(ended):
            mover = (states[index].move_number() - 1) % 2
            assert rewards[index] == states[index].returns()[mover]
            states[index], endings = game.new_initial_state(), endings + 1
