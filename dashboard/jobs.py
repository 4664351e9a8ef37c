"""Where background work runs: in processes of this machine, or on Celery if there is a Redis."""

import os
from functools import cache
from typing import Any

import diskcache
import multiprocess
from dash import CeleryManager, DiskcacheManager

from core.paths import cache_folder

_RESULTS_EXPIRE = 600
_REFUSED = 0
BUSY = "The server is busy with other recomputations. Try again in a minute."


def most_jobs() -> int:
    return int(os.environ.get("LNCLENS_JOBS", 2))


class LocalManager(DiskcacheManager):
    """Runs at most `LNCLENS_JOBS` at once, counted across all of a server's workers."""

    UNCACHED_RESULT_EXPIRE = _RESULTS_EXPIRE

    def call_job_fn(self, key: str, job_fn: Any, args: Any, context: Any) -> int:
        with diskcache.Lock(self.handle, "starting", expire=30):
            running = [job for job in self.handle.get("running", []) if self.job_running(job)]
            if len(running) >= most_jobs():
                self.handle.set(key, {"background_callback_error": {"msg": BUSY, "tb": ""}}, _RESULTS_EXPIRE)
                return _REFUSED
            job = super().call_job_fn(key, job_fn, args, context)
            self.handle.set("running", [*running, job], 3600)
            return job

    def job_running(self, job: int | str) -> bool:
        return int(job) != _REFUSED and super().job_running(job)

    def terminate_job(self, job: int | str | None) -> None:
        if job is not None and int(job) != _REFUSED:
            super().terminate_job(job)


@cache
def manager() -> DiskcacheManager | CeleryManager:
    if url := os.environ.get("LNCLENS_REDIS_URL"):
        from celery import Celery

        celery = Celery("lnclens", broker=url, backend=url)
        celery.conf.update(
            worker_concurrency=most_jobs(), result_expires=_RESULTS_EXPIRE, worker_prefetch_multiplier=1
        )
        return CeleryManager(celery)
    # A forked process hangs in K-means and numba once its parent has used OpenMP.
    multiprocess.set_start_method("spawn", force=True)
    return LocalManager(diskcache.Cache(cache_folder("jobs")))
