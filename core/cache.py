"""Remembers recomputations, across processes and restarts, within a bounded size."""

import os
import pickle
from collections.abc import Callable
from functools import cache, lru_cache, update_wrapper
from typing import Any, Generic, TypeVar

from diskcache import Cache

from core import fingerprint
from core.atlas.load import Atlas
from core.paths import cache_folder
from core.progress import Progress, silent

Settings = TypeVar("Settings")
Answer = TypeVar("Answer")

_MOST_BYTES, _MOST_SHARED = 1 << 30, 100


class Recomputation(Generic[Settings, Answer]):
    """Wraps `compute(atlas, settings, progress)`, whose settings are a frozen dataclass.

    The answer is kept under the atlas's content, the code and the settings.
    """

    def __init__(self, compute: Callable[[Atlas, Settings, Progress], Answer]) -> None:
        self._compute = compute
        update_wrapper(self, compute)

    def __call__(self, atlas: Atlas, settings: Settings, progress: Progress = silent) -> Answer:
        answer = self.stored(atlas, settings)
        if answer is None:
            answer = self._compute(atlas, settings, progress)
            _store().set(self._key(atlas, settings), pickle.dumps(answer))
        return answer

    def stored(self, atlas: Atlas, settings: Settings) -> Answer | None:
        """The answer, if it needs no work. An entry that cannot be read counts as absent."""
        try:
            return _load(self._key(atlas, settings))
        except Exception:
            return None

    def _key(self, atlas: Atlas, settings: Settings) -> str:
        name = f"{self._compute.__module__}.{self._compute.__name__}"
        return fingerprint.of_values(atlas.id, fingerprint.of_core(), name, settings)


@lru_cache(maxsize=8)
def _load(key: str) -> Any:
    return pickle.loads(_store().get(key))


class _SharedStore:
    """The latest answers, in the Redis that several machines' pages and workers share."""

    def __init__(self, url: str) -> None:
        from redis import Redis

        self._redis: Any = Redis.from_url(url)

    def get(self, key: str) -> Any:
        return self._redis.hget("lnclens:answers", key)

    def set(self, key: str, answer: bytes) -> None:
        self._redis.hset("lnclens:answers", key, answer)
        if self._redis.rpush("lnclens:order", key) > _MOST_SHARED:
            self._redis.hdel("lnclens:answers", self._redis.lpop("lnclens:order"))


@cache
def _store() -> Any:
    if url := os.environ.get("LNCLENS_REDIS_URL"):
        return _SharedStore(url)
    return Cache(cache_folder("answers"), size_limit=_MOST_BYTES)
