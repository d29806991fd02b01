"""Compare the random moves a second with those of OpenSpiel's `gomoku`, and fail below the targets.

Every move on every side comes with its legal moves and an observation. The figures are of CPU time
on one thread, and the best of several rounds in which the contenders take turns.
"""

import random
import sys
import time
from collections.abc import Callable

import numpy as np
import pyspiel
from numpy.typing import NDArray
from open_spiel.python.observation import make_observation

import shisan
from shisan.envs import BatchEnv

GAMES, BOARDS, STEPS, ROUNDS = 200, 4096, 150, 5
RNG = np.random.default_rng()

Mask = NDArray[np.int8]


def open_spiel(*, observe: bool = True) -> int:
    """Play random games, and count the moves."""
    game, moves = pyspiel.load_game("gomoku"), 0
    # This fills an array, and is faster than the list of `observation_tensor`.
    observer = make_observation(game)
    for _ in range(GAMES):
        state = game.new_initial_state()
        while not state.is_terminal():
            if observe:
                observer.set_from(state, 0)
            state.apply_action(random.choice(state.legal_actions()))
            moves += 1
    return moves


def one_board(*, observe: bool = True) -> int:
    """Do the same with a `Position`."""
    moves = 0
    for _ in range(GAMES):
        position = shisan.Position()
        while not position.is_over:
            if observe:
                position.observation()
            position.play(random.choice(position.legal_moves()))
            moves += 1
    return moves


def batch(rule: str = "freestyle") -> int:
    """Do the same on many boards at once."""
    boards = BatchEnv(BOARDS, rule=rule)
    boards.reset()
    for _ in range(STEPS):
        boards.step(boards.random_actions())
    return BOARDS * STEPS


def batch_with_agent(choose: Callable[[Mask], NDArray[np.intp]]) -> int:
    """Choose the batch's moves from its masks, in NumPy."""
    boards = BatchEnv(BOARDS)
    seen, _ = boards.reset()
    for _ in range(STEPS):
        seen, *_ = boards.step(choose(seen["action_mask"]))
    return BOARDS * STEPS


def draw_until_legal(mask: Mask) -> NDArray[np.intp]:
    """Draw an action for each board, and again where it is illegal."""
    actions, waiting = np.empty(BOARDS, np.intp), np.arange(BOARDS)
    while waiting.size:
        actions[waiting] = RNG.integers(mask.shape[1], size=waiting.size)
        waiting = waiting[mask[waiting, actions[waiting]] == 0]
    return actions


def score_every_point(mask: Mask) -> NDArray[np.intp]:
    """Draw a score for each point, which takes longer than the step that follows."""
    return np.asarray(((1 + RNG.random(mask.shape, np.float32)) * mask).argmax(axis=1))


def main() -> None:
    """Print each speed, with its ratio to OpenSpiel's."""
    # The work, and the ratio that it must reach.
    contenders: dict[str, tuple[Callable[[], int], float]] = {
        "OpenSpiel": (open_spiel, 0),
        "Position": (one_board, 1),
        "BatchEnv": (batch, 5),
        "BatchEnv, moves drawn by NumPy": (lambda: batch_with_agent(draw_until_legal), 5),
        "BatchEnv, points scored by NumPy": (lambda: batch_with_agent(score_every_point), 0),
        "BatchEnv, renju": (lambda: batch("renju"), 0),
        "OpenSpiel, no observations": (lambda: open_spiel(observe=False), 0),
        "Position, no observations": (lambda: one_board(observe=False), 0),
    }
    speeds = dict.fromkeys(contenders, 0.0)
    for _ in range(ROUNDS):
        for name, (work, _) in contenders.items():
            started = time.process_time()
            speeds[name] = max(speeds[name], work() / (time.process_time() - started))
    ratios = {name: speed / speeds["OpenSpiel"] for name, speed in speeds.items()}
    for name, speed in speeds.items():
        print(f"{name:34}{speed:12,.0f} moves/s{ratios[name]:8.1f}x")
    if slow := [name for name, (_, target) in contenders.items() if ratios[name] < target]:
        sys.exit(f"below the target: {'; '.join(slow)}")


if __name__ == "__main__":
    main()
