"""The first stage: the teacher learns from the engine's own games."""

import random
from collections import defaultdict
from pathlib import Path

import torch

from . import _games
from .learner import Learner
from .lessons import Lessons, Store
from .schedule import progress
from .teacher import Teacher

FORESIGHT = 0.7
FIRST_RATE, LAST_RATE = 0.009, 0.0015


def imitate(teacher: Teacher, files: list[Path], seconds: float, batch: int) -> None:
    """The reports give the losses on the games that are kept back, for each width."""
    training, validation = _read(files)
    learner = Learner(teacher)

    @torch.no_grad()
    def held_back(store: Store) -> str:
        batches = (store.draw(batch) for _ in range(16))
        value, policy = torch.stack([it.losses(*teacher(it.boards)) for it in batches]).mean(0)
        return f"value {value:.4f} policy {policy:.3f}"

    def report() -> str:
        value, policy = learner.losses
        parts = [f"{learner.steps * batch:,} lessons: value {value:.4f} policy {policy:.3f}"]
        return "; ".join(parts + [f"{width}: {held_back(it)}" for width, it in validation.items()])

    stores = list(training.values())
    for share in progress(seconds, report):
        [store] = random.choices(stores, [it.added for it in stores])
        learner.step(store.draw(batch), FIRST_RATE + share * (LAST_RATE - FIRST_RATE))


def _read(files: list[Path]) -> tuple[dict[int, Store], dict[int, Store]]:
    training, validation = (defaultdict[int, list[Lessons]](list) for _ in range(2))
    for path in files:
        try:
            (width, height), parts = _games.read_games(path.read_bytes(), FORESIGHT)
        except ValueError as error:
            raise ValueError(f"cannot read {path}: {error}") from error
        if width != height:
            raise ValueError(f"the board of {path} is not square")
        for lists, part in zip((training, validation), parts, strict=True):
            if len(part[0]):
                lists[width].append(Lessons.of_arrays(width, part))
    if not training:
        raise ValueError("the files hold no games")
    return _stores(training), _stores(validation)


def _stores(lists: dict[int, list[Lessons]]) -> dict[int, Store]:
    stores = {width: Store(width, sum(len(it.boards) for it in lists[width])) for width in lists}
    for width, store in stores.items():
        for lessons in lists[width]:
            store.add(lessons)
    return stores
