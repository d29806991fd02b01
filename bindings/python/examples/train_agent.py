"""Train a small agent by self-play, and rate it against the levels.

    python train_agent.py
    shisan match 'python train_agent.py --serve' --size 9 --info 2:strength=30

The agent scores a point by the rows of five through it that only one side has stones in, with a
weight for each number of stones: ten weights in all. REINFORCE learns them from wins and losses.
"""

import argparse
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import shisan
from shisan.envs import BatchEnv

Array = NDArray[Any]
SIZE, BOARDS, LEARNING_RATE, DISCOUNT = 9, 128, 0.05, 0.8


def rows_of_five() -> Array:
    """Return a matrix with a row for each row of five, and ones at its points."""
    grid = np.arange(SIZE * SIZE).reshape(SIZE, SIZE)
    diagonals = [it.diagonal(k) for it in (grid, grid[::-1]) for k in range(-SIZE, SIZE)]
    fives = [line[i : i + 5] for line in [*grid, *grid.T, *diagonals] for i in range(len(line) - 4)]
    return np.eye(SIZE * SIZE, dtype=np.float32)[fives].sum(axis=1)  # type: ignore[no-any-return]


ROWS = rows_of_five()


def features(planes: Array) -> Array:
    """Count each point's open rows by their stones, as an array of (boards, points, 10)."""
    stones = ROWS @ planes.reshape(len(planes), -1, 3)[..., :2]
    is_open = stones[..., ::-1, None] == 0
    kinds = (stones[..., None] == np.arange(5)) & is_open
    return np.asarray(ROWS.T @ kinds.reshape(*stones.shape[:2], 10))


def train(steps: int, rng: np.random.Generator) -> Array:
    """Play both sides of many games at once, and learn from each game that ends."""
    weights, traces = np.zeros(10), np.zeros((BOARDS, 10))
    boards = BatchEnv(BOARDS, size=SIZE)
    seen, _ = boards.reset()
    for _ in range(steps):
        points = features(seen["observation"])
        logits = np.where(seen["action_mask"], points @ weights, -np.inf)
        actions = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)
        policy = np.exp(logits - logits.max(axis=1, keepdims=True))
        expected = np.einsum("bp,bpf->bf", policy / policy.sum(axis=1, keepdims=True), points)
        # The reward is the mover's, so the move before counts against it.
        traces = points[np.arange(BOARDS), actions] - expected - DISCOUNT * traces
        seen, rewards, ended, _, _ = boards.step(actions)
        weights += LEARNING_RATE * rewards @ traces
        traces[ended] = 0
    return weights


def best_action(weights: Array, planes: Array, mask: Array) -> int:
    """Play the move that the agent likes best."""
    return int(np.where(mask, features(planes[None])[0] @ weights, -np.inf).argmax())


def score(weights: Array, level: int, games: int) -> float:
    """Return the agent's share of the points against a level."""
    env = gymnasium.make("shisan/Gomoku-v0", size=SIZE, level=level, colour="random")
    points = 0.0
    for game in range(games):
        (seen, _), ended = env.reset(seed=game), False
        while not ended:
            action = best_action(weights, seen["observation"], seen["action_mask"])
            seen, reward, ended, _, _ = env.step(action)
        points += (float(reward) + 1) / 2
    return points / games


def main() -> None:
    """Train and rate, or play as a Gomocup engine with the saved weights."""
    parser = argparse.ArgumentParser(description="Train a small agent, and rate it.")
    parser.add_argument("--steps", type=int, default=2000, help="moves on each board")
    parser.add_argument("--games", type=int, default=100, help="games against each level")
    parser.add_argument("--weights", type=Path, default="agent.npy", help="where the agent is kept")
    parser.add_argument("--serve", action="store_true", help="be an engine, and do not train")
    options = parser.parse_args()
    if options.serve:
        weights = np.load(options.weights)
        shisan.serve(lambda it: best_action(weights, it.observation(), it.action_mask()))
        return
    weights = train(options.steps, np.random.default_rng(1))
    with options.weights.open("wb") as file:
        np.save(file, weights)
    for level in range(1, 8):
        print(f"level {level}: {score(weights, level, options.games):.0%}")


if __name__ == "__main__":
    main()
