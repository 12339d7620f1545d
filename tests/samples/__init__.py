"""Files from released versions. Never edit one: every later version must open it as it is."""

from math import isclose
from pathlib import Path

SAMPLES = Path(__file__).parent


def differences(then, now, place=()):
    """The places where `now` lacks or has changed a part of `then`. It may have more keys."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key in (key for key in then if key not in ("timing", "version")):
            yield from differences(then[key], now.get(key, KeyError), (*place, key))
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for number, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, (*place, str(number)))
    # A strategy is written with every parameter, and its family may have gained some since.
    elif place[-1:] == ("strategy",) and isinstance(now, str) and now.startswith(f"{then},"):
        return
    # Another machine's library may round the last digit of a quantile differently.
    elif type(then) is not type(now) or not (
        isclose(then, now, rel_tol=1e-12, abs_tol=1e-12) if type(then) is float else then == now
    ):
        yield ".".join(place)
