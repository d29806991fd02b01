import doctest
import inspect
import re
from typing import Any

import pytest

import shisan
from common import ROOT
from shisan import envs, selfplay

PUBLIC = [getattr(module, name) for module in (shisan, envs, selfplay) for name in module.__all__]
DOCUMENTED = [it for it in PUBLIC if inspect.isclass(it) or inspect.isfunction(it)]


@pytest.mark.parametrize("item", [shisan, *DOCUMENTED], ids=lambda it: it.__name__)
def test_everything_public_has_a_docstring_whose_examples_hold(item: Any) -> None:
    assert item.__doc__
    test = doctest.DocTestParser().get_doctest(item.__doc__, vars(shisan), item.__name__, None, 0)
    assert doctest.DocTestRunner().run(test).failed == 0


def test_the_sessions_in_the_manual_hold(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(ROOT)
    manual = (ROOT / "docs/python.md").read_text("utf-8")
    sessions = "\n".join(re.findall(r"```pycon\n(.*?)```", manual, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(sessions, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert (failed, attempted > 20) == (0, True)
