"""The function being written: where instructions go, and which lanes they apply to."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any

from llvmlite import ir

from analyzer.lanes.processor import Processor


@dataclass(frozen=True)
class Trace:
    builder: ir.IRBuilder
    width: int
    processor: Processor
    # These two are `Lanes`, which are themselves built on this module.
    # Stores change only these lanes; None is all of them.
    mask: Any = None
    # Where set, variables are read and written in this one lane, as scalars.
    lane: Any = None


_TRACE: ContextVar[Trace] = ContextVar("trace")


def current() -> Trace:
    return _TRACE.get()


def builder() -> ir.IRBuilder:
    return _TRACE.get().builder


@contextmanager
def tracing(trace: Trace) -> Iterator[None]:
    token = _TRACE.set(trace)
    try:
        yield
    finally:
        _TRACE.reset(token)


@contextmanager
def changed(**changes: Any) -> Iterator[None]:
    with tracing(replace(current(), **changes)):
        yield


def call_llvm(name: str, result: ir.Type, *arguments: ir.Value) -> ir.Value:
    """Call one of LLVM's own functions, declaring it on first use."""
    module = builder().module
    if name not in module.globals:
        ir.Function(module, ir.FunctionType(result, [value.type for value in arguments]), name)
    return builder().call(module.globals[name], arguments)
