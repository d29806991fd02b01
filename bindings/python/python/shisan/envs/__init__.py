"""Learning environments, for PettingZoo and Gymnasium. They need the extra `shisan[rl]`.

Each takes a `game`, and the arguments of its board as keywords:

    "gomoku"   rule, size   as for `shisan.Position`
    "mnk"      size, win    as for `shisan.Mnk`
    "reversi"
    "go"       size, komi   as for `shisan.Go`

An observation is a dictionary of "observation" and "action_mask", as `shisan.Board` gives them.
The reward is 1 for a win, -1 for a loss or an action outside the mask, and otherwise 0. The
`render_mode` is "ansi" for text, "human" to print that after each move, or "rgb_array".

Importing this registers `EngineEnv` with Gymnasium, as "shisan/Gomoku-v0", "shisan/Mnk-v0",
"shisan/Reversi-v0" and "shisan/Go-v0".
"""

try:
    import gymnasium

    from ._batch import BatchEnv
    from ._engine import EngineEnv
    from ._games import GAMES
    from ._turns import env, raw_env
except ModuleNotFoundError as error:
    error.add_note("shisan.envs needs the extra rl: pip install 'shisan[rl]'")
    raise

__all__ = ["BatchEnv", "EngineEnv", "env", "raw_env"]

for _game in GAMES:
    gymnasium.register(
        f"shisan/{_game.title()}-v0", "shisan.envs:EngineEnv", kwargs={"game": _game}
    )
