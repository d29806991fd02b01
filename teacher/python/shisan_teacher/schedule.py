"""Stages last a given time, since a GPU is rented by the minute."""

import time
from collections.abc import Callable, Iterator

SECONDS_TO_A_REPORT = 20


def progress(seconds: float, report: Callable[[], str]) -> Iterator[float]:
    """The share of the time that has passed, until all has. Prints `report` now and then."""
    start, reports = time.monotonic(), 1
    while (passed := time.monotonic() - start) < seconds:
        if passed > reports * SECONDS_TO_A_REPORT:
            reports += 1
            print(f"{passed:4.0f} s  {report()}", flush=True)
        yield passed / seconds
    print(f"{passed:4.0f} s  {report()}", flush=True)
