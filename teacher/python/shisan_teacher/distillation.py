"""The last stage: the engine's network learns from the teacher."""

import time

from .fitting import Fitting
from .labelling import Labeller
from .schedule import progress
from .student import Student

#: Training waits until each store holds this many batches.
FIRST_BATCHES = 32
STEPS_TO_A_TURN = 20


def distil(student: Student, labeller: Labeller, seconds: float, batch: int, rate: float) -> None:
    """The reports give the losses by side on 15x15, and then that of freestyle on 20x20."""
    wanted = min(FIRST_BATCHES * batch, labeller.stores[15][0].capacity)
    while labeller.fewest() < wanted:
        labeller.work()
        time.sleep(0.01)
    fitting = Fitting(student, labeller.stores, batch)

    def report() -> str:
        values, policies = (" ".join(f"{it:.4f}" for it in row) for row in fitting.losses.tolist())
        counts = f"{fitting.steps:,} steps, {labeller.fewest():,} lessons a side"
        return f"{counts}: value {values} policy {policies}"

    for turn, share in enumerate(progress(seconds, report)):
        if turn % STEPS_TO_A_TURN == 0:
            # Or hundreds of steps would be queued, while the scouts wait for their next task.
            fitting.losses.cpu()
            labeller.work()
        fitting.step(rate * (1 - share))
