"""Games of the teacher. The processor searches for one room while the GPU answers another."""

from concurrent.futures import ThreadPoolExecutor

import torch

from . import _games
from .boards import DEVICE, ON_GPU
from .lessons import Lessons
from .teacher import Teacher


class Classroom:
    """A game for each of `rules`, which another follows when it ends."""

    def __init__(
        self, rules: list[str], width: int, simulations: int, rival_nodes: int | None = None
    ) -> None:
        seed = int(torch.randint(1 << 62, ()))
        self._class = _games.Class(rules, width, simulations, rival_nodes, seed)
        self.width = width
        shape = (len(rules), width**2 + 1)
        self._questions = torch.zeros(shape, dtype=torch.uint8, pin_memory=ON_GPU)
        self._answers = torch.zeros(shape, pin_memory=ON_GPU)
        self._thread = ThreadPoolExecutor(1)
        self._searching = self._thread.submit(self._search, None)

    def step(self, teacher: Teacher) -> None:
        """Queues the answer to one question of each game."""
        self._searching.result()
        answers = teacher.answer(self._questions.to(DEVICE, non_blocking=True))
        self._answers.copy_(answers, non_blocking=True)
        answered = torch.cuda.Event(blocking=True) if ON_GPU else None
        if answered:
            answered.record()
        self._searching = self._thread.submit(self._search, answered)

    def take_lessons(self) -> Lessons:
        """From the games that have ended since the last call."""
        self._searching.result()
        return Lessons.of_arrays(self.width, self._class.take_lessons())

    def results(self) -> list[float] | None:
        """The teacher's scores against the engine, once each first game has ended."""
        self._searching.result()
        return self._class.results()

    def _search(self, answered: torch.cuda.Event | None) -> None:
        if answered:
            answered.synchronize()
        self._class.step(self._answers.numpy(), self._questions.numpy())


def trial(teacher: Teacher, rules: list[str], width: int, simulations: int, nodes: int) -> float:
    """The teacher's mean score against the engine at `nodes` a move, in a game for each rule."""
    room = Classroom(rules, width, simulations, nodes)
    while (results := room.results()) is None:
        room.step(teacher)
    return sum(results) / len(results)
