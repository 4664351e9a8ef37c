import json
import shutil

import numpy as np
import pytest
from safetensors.numpy import load_file

from core.atlas import format
from core.atlas.load import Atlas
from core.errors import AtlasError
from core.paths import shipped
from core.sources.recipe import read_recipe


@pytest.fixture
def copy(atlas, tmp_path):
    return shutil.copytree(atlas.folder, tmp_path / "atlas")


def test_mapped_arrays_equal_the_librarys_and_are_read_only(tmp_path):
    arrays = {kind: np.arange(6).reshape(2, 3).astype(kind) for kind in ("?", "i1", "u2", "f2", "i8", "f8")}
    path = format.write(tmp_path / "arrays", arrays | {"empty": np.empty((0, 2)), "turned": arrays["f8"].T})
    for name, expected in load_file(path).items():
        np.testing.assert_array_equal(format.read(path)[name], expected, strict=True)
    assert format.read(path)["turned"][0, 1] == 3 and not format.read(path)["f8"].flags.writeable


@pytest.mark.parametrize(
    ("manifest", "message"),
    [
        ("{", "damaged"),
        ("[]", "damaged"),
        ('{"format": 1}', "incomplete"),
        (json.dumps({"format": format.VERSION + 1}), "newer format.*Upgrade"),
    ],
)
def test_a_bad_manifest_is_explained(tmp_path, manifest, message):
    (tmp_path / "manifest.json").write_text(manifest)
    with pytest.raises(AtlasError, match=message):
        Atlas(tmp_path)


def test_a_cut_or_altered_file_is_named(copy):
    path = copy / "tables" / "genes.parquet"
    content = path.read_bytes()
    path.write_bytes(content[:-1])
    with pytest.raises(AtlasError, match=r"genes\.parquet.*lnclens build"):
        Atlas(copy)
    path.write_bytes(content[::-1])
    with pytest.raises(AtlasError, match="damaged: tables/genes"):
        _ = Atlas(copy).genes


def test_the_bundled_atlas_is_small_whole_and_free_to_pass_on(atlas):
    sizes = [entry["bytes"] for entry in atlas.manifest["files"].values()]
    assert sum(sizes) < 50e6 and max(sizes) < 25e6
    assert not any(stage["skipped"] for stage in atlas.manifest["stages"].values())
    restricted = read_recipe(shipped("data") / "recipes" / "bundled.toml").restricted
    for name in ("aliases", "sequences", "expression", "interactions", "diseases"):
        assert not atlas.data.table(name).source.isin(restricted).any()
    assert not atlas.has("clip/completed")
