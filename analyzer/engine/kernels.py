"""One compiled kernel for each game, capacity and set of families, made when it is first needed."""

import hashlib
import inspect
import threading
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

import numpy as np

from analyzer.engine.capacity import Capacity
from analyzer.engine.context import DTYPES, KernelContext
from analyzer.engine.driver import drive
from analyzer.engine.family import Family
from analyzer.engine.game import GameState
from analyzer.engine.guide import Guide
from analyzer.engine.script import ScriptedPlayers
from analyzer.engine.state import State
from analyzer.lanes import Buffer
from analyzer.network.shape import BLOCK
from analyzer.rules.spec import Rules

Kernel = Callable[[tuple[np.ndarray, ...]], None]

_PACKAGE = Path(__file__).parent.parent
_kernels: dict[tuple[str, int], Kernel] = {}
_compiling = threading.Lock()


def state_type(rules: Rules) -> type[GameState]:
    """The class that plays these rules. Games that share one share their kernels too."""
    return rules.game.state_type(rules)


def capacity_for(rules: Rules) -> Capacity:
    return state_type(rules).capacity(rules)


def kernel_for(
    rules: Rules,
    families: Sequence[type[Family]],
    on_compile: Callable[[], None] = lambda: None,
    guide: type[Guide] | None = None,
    script: type[ScriptedPlayers] | None = None,
    one_game: bool = False,
) -> Kernel:
    """The kernel for these rules and families, from a cache or newly compiled.

    `on_compile` is called before a compile, which takes seconds. A kernel for `one_game` at a time
    spends next to no time playing, so it is built to compile fast.
    """
    from analyzer.lanes import compiler  # imports Numba, which listings do not need

    def write(buffers: list[Buffer]) -> None:
        on_compile()
        picks = bool(script or guide) or any(family.scripted for family in families)
        drive(KernelContext(rules.game, capacity, buffers, picks), state, families, guide, script)

    state, capacity = state_type(rules), capacity_for(rules)
    name = " ".join([state.__name__, repr(capacity), *(family.code_key() for family in families)])
    name += "".join(f" {one.__qualname__}" for one in (guide, script) if one)
    name += " for one game" if one_game else ""
    width = compiler.lane_count(8 if one_game else min(family.most_lanes for family in families))
    with _compiling:
        if (name, width) not in _kernels:
            key = name + _source_hash([state, *families])
            _kernels[name, width] = compiler.compile_kernel(write, DTYPES, width, key, not one_game)
        return _kernels[name, width]


@cache
def network_kernel(write: Callable[..., None], dtypes: Sequence[np.dtype], *sizes: int) -> Kernel:
    """The kernel of a function of `network`, which takes any `sizes` and then its buffers."""
    from analyzer.lanes import compiler

    key = f"{write.__name__}{sizes}{package_hash()}"
    with _compiling:
        return compiler.compile_kernel(partial(write, *sizes), dtypes, BLOCK, key)


def _source_hash(parts: Sequence[type[State]]) -> str:
    """A hash of all the code that can end up in a kernel, from outside the package too."""
    classes = (base for part in parts for base in part.__mro__ if issubclass(base, State))
    files = {Path(inspect.getfile(base)) for base in classes}
    return package_hash() + _hash(sorted(f for f in files if not f.is_relative_to(_PACKAGE)))


@cache
def package_hash() -> str:
    """A hash of the source of the layers that kernels are traced from."""
    layers = ("lanes", "network", "rules", "engine", "games", "strategies")
    folders = (_PACKAGE / layer for layer in layers)
    return _hash(sorted(path for folder in folders for path in folder.rglob("*.py")))


def _hash(files: Sequence[Path]) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
