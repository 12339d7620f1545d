"""Loads Matplotlib whatever backend the environment names."""

import importlib
import os
import sys
from contextlib import suppress


def import_matplotlib() -> None:
    """No backend is used here, but Matplotlib does not load if MPLBACKEND names one that it lacks.

    Jupyter sets it for every program that it starts, whatever their environment holds.
    """
    if "matplotlib" in sys.modules or not (backend := os.environ.pop("MPLBACKEND", None)):
        return
    try:
        with suppress(ValueError):
            importlib.import_module("matplotlib").rcParams["backend"] = backend
    finally:
        os.environ["MPLBACKEND"] = backend
