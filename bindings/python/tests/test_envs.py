from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import api_test, render_test, seed_test

from common import DOUBLE_THREE, ONE_FIVE, copies
from shisan import IllegalMoveError, Position
from shisan.envs import BatchEnv, EngineEnv, env, raw_env

GAMES = [
    {},
    {"rule": "renju", "size": (9, 7)},
    {"game": "mnk", "size": (5, 4), "win": 3},
    {"game": "reversi"},
    {"game": "go", "size": 5, "komi": 0.5},
]
ROW_RULES = [
    {"size": (6, 5)},
    {"rule": "standard", "size": (8, 11)},
    {"rule": "caro", "size": (11, 8)},
    {"rule": "caro-overline", "size": 9},
]
each_game = pytest.mark.parametrize("settings", GAMES, ids=str)


@each_game
# A finished game has no legal action, as in PettingZoo's own board games.
@pytest.mark.filterwarnings("error", "ignore:Action mask numpy array is all zeros")
def test_pettingzoo_accepts(settings: dict[str, Any]) -> None:
    api_test(env(**settings))
    seed_test(lambda: env(**settings))
    render_test(lambda **mode: env(**settings, **mode))  # type: ignore[arg-type]


@each_game
@pytest.mark.parametrize("colour", ["black", "random"])
@pytest.mark.filterwarnings("error")
def test_gymnasium_accepts(settings: dict[str, Any], colour: str) -> None:
    check_env(gymnasium.make("shisan/Gomoku-v0", level=4, colour=colour, **settings).unwrapped)


@pytest.mark.parametrize(("name", "actions"), [("Mnk", 9), ("Reversi", 65), ("Go", 82)])
def test_the_other_games_are_registered(name: str, actions: int) -> None:
    assert gymnasium.make(f"shisan/{name}-v0").action_space == gymnasium.spaces.Discrete(actions)


@pytest.mark.parametrize(
    ("rule", "moves", "rewards"),
    [
        ("freestyle", ONE_FIVE + " l8", [1, -1]),
        ("freestyle", "h8 h8", [0, -1]),
        ("renju", DOUBLE_THREE + " h8", [-1, 0]),
    ],
)
def test_the_rewards_of_two_agents(rule: str, moves: str, rewards: list[int]) -> None:
    game, heard = env(rule=rule), {}
    game.reset()
    actions = map(Position().action, moves.split())
    for agent in game.agent_iter():
        _, heard[agent], ended, _, _ = game.last()
        game.step(None if ended else next(actions))
    assert [heard["player_0"], heard["player_1"]] == rewards


def test_only_the_agent_to_move_has_actions() -> None:
    game = raw_env()
    game.reset()
    game.step(0)
    assert [game.observe(it)["action_mask"].sum() for it in game.agents] == [0, 224]
    with pytest.raises(IllegalMoveError, match="a15 is occupied"):
        game.step(0)
    assert all(it.board == game.board and it.agent_selection == "player_1" for it in copies(game))


def first_legal_game(game: EngineEnv, seed: int | None = None) -> tuple[list[str], float]:
    if seed is not None:
        game.reset(seed=seed)
    ended = False
    while not ended:
        _, reward, ended, _, _ = game.step(game.action_masks().argmax())
    return game.board.moves, reward


@pytest.mark.parametrize("settings", [{"level": 5}, {"level": 10, "nodes": 500}], ids=str)
def test_the_engine_beats_a_blind_agent_and_repeats_itself(settings: dict[str, Any]) -> None:
    game = EngineEnv(colour="white", **settings)
    first = first_legal_game(game, seed=1)
    assert first[1] == -1
    first_legal_game(game, seed=2)
    assert first_legal_game(game, seed=1) == first
    game.reset(seed=1)
    assert [first_legal_game(it) for it in copies(game)] == [first] * 3


def test_a_blind_agent_beats_random_moves() -> None:
    game = EngineEnv(level=1, colour="random")
    assert sum(first_legal_game(game, seed)[1] for seed in range(10)) == 10
    assert {game.reset(seed=seed)[1]["colour"] for seed in range(10)} == {"black", "white"}


def test_an_illegal_action_loses_against_the_engine() -> None:
    game = EngineEnv()
    game.reset()
    game.step(0)
    assert game.step(0)[1:4] == (-1, True, False)
    with pytest.raises(gymnasium.error.ResetNeeded):
        game.step(1)


@pytest.mark.parametrize("settings", GAMES + ROW_RULES, ids=str)
def test_a_batch_plays_as_single_boards_do(settings: dict[str, Any]) -> None:
    batch, start = BatchEnv(32, **settings), raw_env(**settings).board
    boards, endings = [start.copy() for _ in range(32)], 0
    seen, _ = batch.reset(seed=1)
    for _ in range(250):
        assert seen in batch.observation_space
        assert (seen["observation"] == [it.observation() for it in boards]).all()
        assert (seen["action_mask"] == [it.action_mask() for it in boards]).all()
        actions = batch.random_actions()
        assert seen["action_mask"][range(32), actions].all()
        seen, rewards, ended, truncated, info = batch.step(actions)
        for index, board in enumerate(boards):
            mover = board.to_move
            board.play(actions[index])
            assert (ended[index], truncated[index]) == (board.is_over, False)
            assert rewards[index] == {mover: 1, None: 0}.get(board.winner, -1)
            if board.is_over:
                assert (info["final_obs"][index]["observation"] == board.observation()).all()
                boards[index], endings = start.copy(), endings + 1
    assert endings >= 32


@pytest.mark.parametrize("settings", [{"size": (7, 5)}, {"game": "mnk", "size": (7, 5)}], ids=str)
def test_random_actions_are_even_and_seeded(settings: dict[str, Any]) -> None:
    batch = BatchEnv(9000, **settings)
    batch.reset(seed=1)
    batch.step([4] * 9000)
    twins, actions = copies(batch), batch.random_actions()
    counts = np.bincount(actions, minlength=35)
    assert counts[4] == 0
    assert np.abs(np.delete(counts, 4) - 9000 / 34).max() < 70
    assert all((it.random_actions() == actions).all() for it in twins)
    assert data_equivalence(twins[0].step(actions), batch.step(actions))


@pytest.mark.parametrize("game", ["gomoku", "mnk"])
def test_bad_actions_in_a_batch(game: str) -> None:
    batch = BatchEnv(2, game, size=5)
    with pytest.raises(IllegalMoveError, match="board 1 has actions 0 to 24, not 25"):
        batch.step([0, 25])
    with pytest.raises(ValueError, match=r"shape \(2,\)"):
        batch.step([0])
    with pytest.raises(TypeError, match="integers"):
        batch.step([0.0, 1.0])
    assert not batch.step([0, 0])[2].any()
    _, rewards, ended, _, _ = batch.step([0, 1])
    assert (rewards.tolist(), ended.tolist()) == ([-1, 0], [True, False])


def test_gymnasiums_wrappers_take_a_batch() -> None:
    batch = gymnasium.wrappers.vector.RecordEpisodeStatistics(BatchEnv(1, "mnk"))
    batch.reset()
    for action in [0, 3, 1, 4, 2]:
        info = batch.step(np.array([action]))[4]
    assert (info["episode"]["r"], info["episode"]["l"]) == (1, 5)


def test_rendering(capsys: pytest.CaptureFixture[str]) -> None:
    batch = BatchEnv(2, size=(6, 5), render_mode="rgb_array")
    batch.step([0, 29])
    first, second = batch.render()
    assert (first.shape, first.dtype) == ((192, 224, 3), np.uint8)
    assert first[40, 40].max() < 50 < second[40, 40].max()
    assert BatchEnv(1, render_mode="ansi").render() == (str(Position()),)
    EngineEnv(render_mode="human").reset()
    assert capsys.readouterr().out.strip() == str(Position()).strip()


@pytest.mark.parametrize(
    ("make", "error", "cause"),
    [
        (lambda: env("chess"), ValueError, "game must be 'gomoku' or"),
        (lambda: env("go", rule="renju"), TypeError, "no setting 'rule': it takes size and komi"),
        (lambda: env(render_mode="svg"), ValueError, "render_mode must be"),
        (lambda: EngineEnv(level=0), ValueError, "level must be from 1 to 10"),
        (lambda: EngineEnv(colour="red"), ValueError, "colour must be"),  # type: ignore[arg-type]
        (lambda: EngineEnv("go", nodes=100), ValueError, "only five in a row"),
        (lambda: BatchEnv(10**9), ValueError, "num_envs must be from 1 to 65536"),
        (lambda: BatchEnv(5000, "mnk", size=100), ValueError, "from 1 to 3355"),
    ],
)
def test_errors_name_their_cause(
    make: Callable[[], object], error: type[Exception], cause: str
) -> None:
    with pytest.raises(error, match=cause):
        make()
