import errno
import re
import shutil
from pathlib import Path

import pytest

import lnclens
from core import fingerprint
from core.atlas import publish
from core.atlas.load import open_atlas
from core.atlas.pipeline import STAGES
from core.errors import InputError, SourceError
from core.sources.recipe import read_recipe
from dashboard.export.report import html_report


def build(recipe, out, **options):
    """Each stage's last word."""
    endings = {}
    lnclens.build(
        recipe, out=out, progress_of=lambda stage: lambda done, step: endings.update({stage: step}), **options
    )
    return endings


def test_every_stage_runs_and_finds_the_planted_structure(small_atlas):
    assert not [stage["skipped"] for stage in small_atlas.manifest["stages"].values() if stage["skipped"]]
    assert all(len(source["sha256"]) == 64 for source in small_atlas.manifest["sources"])
    assert lnclens.functions("NICKLNC70", top=1, atlas=small_atlas.folder).term.tolist() == ["process 4"]
    partners = lnclens.partners("LNC3", atlas=small_atlas.folder)
    assert set(partners.kind) == {"protein", "mirna", "mrna"} and set(partners.status) == {
        "known",
        "predicted",
    }


def test_a_changed_parameter_reruns_only_its_stage_and_those_after(small_atlas, small_recipe, tmp_path):
    changed = small_recipe.with_name("changed.toml")
    changed.write_text(small_recipe.read_text().replace("k = [6]", "k = [5]"))
    endings = build(changed, tmp_path / "atlas")
    assert {stage for stage, word in endings.items() if word != "cached"} == {
        "sources",
        "clusters",
        "map_accuracy",
    }


@pytest.mark.parametrize(
    ("file", "stages"),
    [
        ("lplnp/ensemble.py", {"clip", "propagation"}),
        ("mprnmf/ensemble.py", {"functions", "function_accuracy"}),
        ("projection.py", {"tsne", "umap"}),
    ],
)
def test_a_changed_method_changes_only_its_own_stages_keys(tmp_path, monkeypatch, file, stages):
    before = {stage.name: fingerprint.of_module(stage.run.__module__) for stage in STAGES}
    monkeypatch.setattr(fingerprint, "CORE", shutil.copytree(fingerprint.CORE, tmp_path / "core"))
    with (tmp_path / "core" / file).open("a") as source:
        source.write("\nCHANGED = 1\n")
    assert {
        stage.name for stage in STAGES if fingerprint.of_module(stage.run.__module__) != before[stage.name]
    } == stages


def test_a_redistributable_atlas_has_no_row_of_a_restricted_source(small_atlas, small_recipe, tmp_path):
    lnclens.build(small_recipe, out=tmp_path / "open", redistributable=True)
    atlas, restricted = open_atlas(tmp_path / "open"), read_recipe(small_recipe).restricted
    for name in ("interactions", "expression", "diseases", "gene_sets"):
        assert not atlas.data.table(name).source.isin(restricted).any()
    assert not atlas.has("clip/completed") and not atlas.has("functions/bound_proteins")
    assert (
        len(atlas.arrays("propagation/labels")["pairs"])
        == len(small_atlas.arrays("propagation/labels")["pairs"]) - 1
    )
    assert "CLIP model" in set(lnclens.partners("LNC3", atlas=atlas.folder).method)


def test_without_any_optional_source_the_atlas_says_what_is_missing(small_atlas, small_recipe, tmp_path):
    optional = [source.name for source in read_recipe(small_recipe).sources if source.optional]
    build(small_recipe, tmp_path / "bare", skip=optional)
    atlas = open_atlas(tmp_path / "bare")
    assert [
        source["name"] for source in atlas.manifest["sources"] if source["status"] == "skipped"
    ] == optional
    partners = lnclens.partners("LNC3", atlas=atlas.folder)
    assert (
        partners.empty
        and "Not assessed: the recipe has under 50 lncRNAs with CLIP" in partners.attrs["notes"][0]
    )
    assert "process 3" in html_report(atlas, 243)


def test_the_manuals_example_adds_a_labs_table(small_atlas, small_recipe, tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "recipes.md").read_text()
    table, entry = (re.search(rf"```{kind}\n(.*?)```", manual, re.S)[1] for kind in ("csv", "toml"))
    (tmp_path / "our_rip.csv").write_text(
        table.replace("NEAT1", "LNC5")
        .replace("MALAT1", "LNC6")
        .replace("NONO", "COD20")
        .replace("FUS", "COD21")
    )
    (tmp_path / "lab.toml").write_text(small_recipe.read_text() + entry)
    matched = lnclens.build(tmp_path / "lab.toml", out=tmp_path / "atlas").set_index("source")
    assert matched.loc["Our RIP-seq"].tolist() == [2, 0]
    ours = lnclens.partners("LNC5", atlas=tmp_path / "atlas").query("method == 'Our RIP-seq'")
    assert ours[["partner", "status", "support"]].to_numpy().tolist() == [
        ["COD20", "known", "high-throughput"]
    ]


def test_a_full_disk_leaves_the_old_atlas_whole(small_atlas, small_recipe, tmp_path, monkeypatch):
    out = shutil.copytree(small_atlas.folder, tmp_path / "atlas")

    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfile", no_room)
    with pytest.raises(SourceError, match=r"No space left.*resumes"):
        lnclens.build(small_recipe, out=out, redistributable=True)
    assert open_atlas(out).id == small_atlas.id and [path.name for path in tmp_path.iterdir()] == ["atlas"]


def test_a_build_killed_between_its_renames_leaves_the_old_atlas_to_open(small_atlas, tmp_path):
    shutil.copytree(small_atlas.folder, publish.set_aside(tmp_path / "atlas"))
    assert open_atlas(tmp_path / "atlas").id == small_atlas.id


def test_a_folder_with_other_files_is_never_replaced(small_recipe, tmp_path):
    (tmp_path / "thesis.txt").write_text("years of work")
    with pytest.raises(InputError, match=r"thesis\.txt"):
        lnclens.build(small_recipe, out=tmp_path)
    assert (tmp_path / "thesis.txt").exists()
