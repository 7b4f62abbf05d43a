"""What the judge's process costs, apart from the benchmark that feeds it."""

import os
import resource
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context


def apart(function: Callable[..., None], *arguments: object) -> None:
    """In a new process, so that the peak memory is the judge's own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(function, *arguments).result()


def peak_bytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def memory_and_load() -> str:
    load = f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores"
    return f"peak memory {peak_bytes() // 2**20} MB, {load}"
