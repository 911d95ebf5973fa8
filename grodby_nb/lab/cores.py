"""How many cores this process may use. In a container, `os.cpu_count()` counts those of the host."""

import math
import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath


def allowed_cores(root: Path = Path("/")) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([cores, *(quota for folder in _cgroups(root) if (quota := _quota(folder)))])


def _cgroups(root: Path) -> Iterator[Path]:
    """The folders of this process's groups and of those above them, any of which may set a limit."""
    mount = root / "sys/fs/cgroup"
    yield from (mount, mount / "cpu")
    for line in _text(root / "proc/self/cgroup").splitlines():
        controllers, _, path = line.partition(":")[2].partition(":")
        if not controllers or "cpu" in controllers.split(","):
            group = PurePosixPath(path.lstrip("/"))
            yield from (mount / controllers / part for part in (group, *group.parents))


def _quota(folder: Path) -> int | None:
    version_1 = [_text(folder / "cpu.cfs_quota_us"), _text(folder / "cpu.cfs_period_us")]
    try:
        quota, period = map(int, _text(folder / "cpu.max").split() or version_1)
    except ValueError:
        return None
    return math.ceil(quota / period) if quota > 0 and period > 0 else None


def _text(path: Path) -> str:
    try:
        return path.read_text(errors="replace")
    except OSError:
        return ""
