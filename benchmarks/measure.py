"""Timing, memory and table rows."""

import multiprocessing
import threading
import time
from concurrent.futures import ProcessPoolExecutor

import psutil


def timed(work, repeats=1):
    """The best time in seconds, and the result."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - started)
    return min(times), result


def alone(work, *arguments):
    """Runs in a fresh process. Returns the result, and that process's peak memory in GB."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_watched, work, arguments).result()


def _watched(work, arguments):
    peak, done = 0, threading.Event()

    def watch():
        nonlocal peak
        while not done.wait(0.01):
            peak = max(peak, psutil.Process().memory_info().rss)

    threading.Thread(target=watch, daemon=True).start()
    result = work(*arguments)
    done.set()
    return result, peak / 1e9


def seconds(value):
    return f"{value:,.0f} s" if value >= 100 else f"{value:.3g} s" if value >= 1 else f"{1000 * value:.3g} ms"


def header(*titles):
    print()
    row(*titles)
    row(*["---"] * len(titles))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
