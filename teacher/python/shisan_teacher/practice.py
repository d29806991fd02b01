"""The second stage: the teacher learns from its own games."""

import random
from collections.abc import Callable
from itertools import cycle, islice

import torch
from torch import Tensor

from .classroom import Classroom
from .learner import Learner
from .lessons import Store
from .schedule import progress
from .teacher import Teacher

#: The width of each room, the rules that its seats take in turn, and its seats in batches.
MIXED = ["renju"] * 4 + ["standard"] * 3 + ["freestyle"] * 2 + ["caro"]
ROOMS = [(15, MIXED, 2), (15, MIXED, 2), (15, MIXED, 2), (20, ["freestyle"], 1.5)]
#: The lessons to learn from, for each seat.
WINDOW = 320
#: Training waits until this share of them is there.
FIRST_FILL = 0.08
#: How often a lesson is learnt from.
REUSE = 3.5
ROUNDS_TO_A_HARVEST = 16
RATE = 0.003
#: The rate falls during this last share of the time.
COOLING = 0.5


def practise(
    teacher: Teacher, seconds: float, batch: int, simulations: int, save: Callable[[], None]
) -> dict[int, Tensor]:
    """Gives the boards of all lessons, by width. `save` is called with each report."""
    rooms, seats = [], dict[int, int]()
    for width, rules, share in ROOMS:
        count = round(batch * share)
        rooms.append(Classroom(list(islice(cycle(rules), count)), width, simulations))
        seats[width] = seats.get(width, 0) + count
    stores = {width: Store(width, WINDOW * count) for width, count in seats.items()}
    boards = {width: [store.lessons.boards[:0]] for width, store in stores.items()}
    learner, rounds, owed = Learner(teacher), 0, 0.0

    def report() -> str:
        save()
        value, policy = learner.losses
        made = " + ".join(f"{store.added:,}" for store in stores.values())
        asked = rounds * sum(seats.values())
        return f"{asked:,} questions, {made} lessons: value {value:.4f} policy {policy:.3f}"

    for share in progress(seconds, report):
        rounds += 1
        for room in rooms:
            if rounds % ROUNDS_TO_A_HARVEST == 0:
                lessons = room.take_lessons()
                stores[room.width].add(lessons)
                boards[room.width].append(lessons.boards)
                if all(it.added > FIRST_FILL * it.capacity for it in stores.values()):
                    owed += REUSE * len(lessons.boards)
            room.step(teacher)
        if owed >= batch:
            owed -= batch
            [store] = random.choices(list(stores.values()), [it.added for it in stores.values()])
            learner.step(store.draw(batch), RATE * min(1, 0.05 + (1 - share) / COOLING))
    return {width: torch.cat(parts).cpu() for width, parts in boards.items()}
