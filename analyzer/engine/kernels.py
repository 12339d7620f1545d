"""One compiled kernel for each game and set of families, made when it is first needed."""

import hashlib
import inspect
import threading
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from analyzer.engine.chips import ChipGame
from analyzer.engine.dice import DiceGame
from analyzer.engine.driver import drive
from analyzer.engine.family import Family
from analyzer.engine.game import Game
from analyzer.engine.lanes import Buffer
from analyzer.engine.setting import DTYPES, Setting
from analyzer.rules import game as declared

Kernel = Callable[[tuple[np.ndarray, ...]], None]
TURNS: dict[str, type[Game]] = {"chips": ChipGame, "dice": DiceGame}

_PACKAGE = Path(__file__).parent.parent
_kernels: dict[tuple[str, int], Kernel] = {}
_compiling = threading.Lock()


def kernel_for(
    game: declared.Game,
    families: Sequence[type[Family]],
    on_compile: Callable[[], None] = lambda: None,
) -> Kernel:
    """`on_compile` is called if the kernel is in no cache, before the seconds that it takes."""
    from analyzer.engine.lanes import compiler  # imports Numba, which listings do not need

    def write(buffers: list[Buffer]) -> None:
        on_compile()
        turn = TURNS[game.turn]
        drive(Setting(game, turn.pack, buffers), turn, families)

    name = " ".join([game.turn, *(family.code_key() for family in families)])
    width = compiler.lane_count(min(family.most_lanes for family in families))
    with _compiling:
        if (name, width) not in _kernels:
            key = name + _source_hash(families)
            _kernels[name, width] = compiler.compile_kernel(write, DTYPES, width, key)
        return _kernels[name, width]


def _source_hash(families: Sequence[type[Family]]) -> str:
    """Covers all the code that can end up in a kernel, a family from outside the package too."""
    classes = (base for family in families for base in family.__mro__ if issubclass(base, Family))
    files = {Path(inspect.getfile(base)) for base in classes}
    return _package_hash() + _hash(sorted(f for f in files if not f.is_relative_to(_PACKAGE)))


@cache
def _package_hash() -> str:
    folders = (_PACKAGE / layer for layer in ("rules", "engine", "strategies"))
    return _hash(sorted(path for folder in folders for path in folder.rglob("*.py")))


def _hash(files: Sequence[Path]) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
