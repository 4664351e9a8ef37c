import pytest

from core.atlas.load import open_atlas
from core.queries import expression


@pytest.mark.parametrize("name", ["NEAT1", "HOTAIR", "XIST"])
def test_the_sentence_starts_with_the_tissue_that_the_chart_puts_first(name):
    atlas = open_atlas()
    gene = list(atlas.labels).index(name)
    first = expression.levels(atlas, gene).iloc[0]
    said = expression.sentence(atlas, gene)
    assert f"most of all in {first.tissue.lower()}" in said and said.endswith(f"({first.source}).")
    assert ("highly" in said) == (first.tpm >= 20)
