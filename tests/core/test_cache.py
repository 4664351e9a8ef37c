from types import SimpleNamespace

import pytest

from core import cache, fingerprint


@pytest.fixture
def counted(request):
    calls = []

    def double(atlas, number, progress):
        calls.append(number)
        return 2 * number

    return cache.Recomputation(double), calls, SimpleNamespace(id=request.node.name)


def test_an_answer_is_kept_by_atlas_code_and_settings_across_restarts(counted, monkeypatch):
    double, calls, atlas = counted
    assert double.stored(atlas, 1) is None and double(atlas, 1) == 2
    cache._load.cache_clear()
    cache._store.cache_clear()
    assert double(atlas, 1) == 2 and calls == [1]
    double(atlas, 2)
    double(SimpleNamespace(id="another"), 1)
    monkeypatch.setattr(fingerprint, "of_core", lambda: "new code")
    double(atlas, 1)
    assert calls == [1, 2, 1, 1]


def test_a_corrupt_entry_costs_one_recomputation(counted):
    double, calls, atlas = counted
    cache._store().set(double._key(atlas, 5), b"garbage")
    assert [double(atlas, 5), double(atlas, 5)] == [10, 10] and calls == [5]
