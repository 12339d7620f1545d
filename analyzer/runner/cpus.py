"""How many CPUs this process may keep busy."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path


def usable_cpus() -> int:
    has_affinity = hasattr(os, "sched_getaffinity")
    cpus = len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    return min(cpus, quota() or cpus)


@cache
def quota(root: Path = Path("/")) -> int | None:
    """A container sees all of its host's CPUs, and is held to a share of them by its cgroup."""
    shares = []
    for folder in _cgroups(root):
        for files in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):  # versions 2 and 1
            with suppress(OSError, ValueError):
                allowed, period = map(
                    int, " ".join((folder / f).read_text() for f in files).split()
                )
                shares += [math.ceil(allowed / period)] * (allowed > 0)
    return min(shares, default=None)


def _cgroups(root: Path) -> Iterator[Path]:
    """Its own and those above it, any of which may set a limit."""
    with suppress(OSError, ValueError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, name = line.split(":", 2)
            if not controllers or "cpu" in controllers.split(","):
                own = Path(name.lstrip("/"))
                yield from (
                    root / "sys/fs/cgroup" / controllers / one for one in (own, *own.parents)
                )
