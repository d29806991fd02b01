"""The teacher's labels for positions from the engine's searches."""

from concurrent.futures import Future, ThreadPoolExecutor

import torch
from torch import Tensor

from . import _games
from .boards import WIDTHS, log_priors, send
from .lessons import Lessons, Store
from .teacher import Teacher

#: A policy counts for less where the win rate is under this, since no move is good there.
HOPELESS = 0.05


def label(teacher: Teacher, boards: Tensor) -> Lessons:
    """What the network alone says, without a search."""
    answers = teacher.answer(boards)
    win_rates = answers[:, -1].sigmoid()
    shares = log_priors(answers[:, :-1], boards).exp()
    shares *= (win_rates[:, None] / HOPELESS).clamp(max=1)
    return Lessons(boards, (255 * shares.sqrt()).round().byte(), win_rates)


class Labeller:
    """Fills a store for each width and side. The processor searches `roots` meanwhile."""

    def __init__(
        self, teacher: Teacher, roots: dict[int, Tensor], capacity: int, batch: int
    ) -> None:
        self._teacher, self._batch, self._roots = teacher, batch, roots
        #: By width and side, where its roots lie.
        self._places = {
            (width, side): (roots[width][:, -1] == side).nonzero()[:, 0]
            for width, sides in WIDTHS.items()
            for side in range(sides)
        }
        if not all(len(places) for places in self._places.values()):
            raise ValueError("the boards lack a rule or a size: practise for longer")
        self.stores = {
            width: [Store(width, capacity) for _ in range(sides)] for width, sides in WIDTHS.items()
        }
        self._waiting: dict[Store, Tensor] = {}
        self._threads = ThreadPoolExecutor(2)
        self._scouting: dict[tuple[int, int], Future[Tensor]] = {}

    def fewest(self) -> int:
        """The lessons in the emptiest store."""
        return min(store.added for stores in self.stores.values() for store in stores)

    def work(self) -> None:
        """Labels what has been found, and asks for more where the stores are emptiest."""
        for (width, side), found in list(self._scouting.items()):
            if found.done():
                del self._scouting[width, side]
                self._take(width, found.result())
        needs = sorted(
            (store.added, width, side)
            for width, stores in self.stores.items()
            for side, store in enumerate(stores)
            if store.added < store.capacity
        )
        for _, width, side in needs:
            if len(self._scouting) < 4 and (width, side) not in self._scouting:
                self._scouting[width, side] = self._threads.submit(self._scout, width, side)

    def _scout(self, width: int, side: int) -> Tensor:
        places = self._places[width, side]
        roots = self._roots[width][places[torch.randint(len(places), (self._batch // 2,))]]
        boards = _games.scout(roots.numpy(), int(torch.randint(1 << 62, ())))
        return torch.from_numpy(boards).view(-1, width**2 + 1)

    def _take(self, width: int, found: Tensor) -> None:
        boards = send(found)
        for side, store in enumerate(self.stores[width]):
            own = boards[send((found[:, -1] == side).nonzero()[:, 0])]
            waiting = torch.cat([self._waiting.get(store, own[:0]), own])
            # Each new size of batch would make cuDNN try all its kernels again.
            while len(waiting) >= self._batch:
                store.add(label(self._teacher, waiting[: self._batch]))
                waiting = waiting[self._batch :]
            self._waiting[store] = waiting
