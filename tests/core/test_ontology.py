import pandas as pd
from goatools.obo_parser import GODag

from core.ontology import Ontology
from core.sources.obo import read_ontology

STANZAS = {
    1: "",
    2: "is_a: GO:1\nalt_id: GO:20",
    3: "is_a: GO:1",
    4: "is_a: GO:2\nrelationship: part_of GO:3",
    5: "is_a: GO:1\nrelationship: regulates GO:4",
    6: "is_a: GO:4",
    7: "is_obsolete: true\nreplaced_by: GO:6",
    8: "is_obsolete: true",
}


def read(tmp_path):
    stanzas = "".join(
        f"\n[Term]\nid: GO:{n}\nname: t{n}\nnamespace: biological_process\n{tags}\n"
        for n, tags in STANZAS.items()
    )
    (tmp_path / "go.obo").write_text(f"format-version: 1.2\nontology: go\n{stanzas}\n")
    terms, parents, current = read_ontology(tmp_path / "go.obo")
    return Ontology(terms, parents), current


def test_ancestors_match_goatools(tmp_path):
    from goatools.godag.go_tasks import get_go2ancestors

    ontology, _ = read(tmp_path)
    theirs = get_go2ancestors(
        set(GODag(str(tmp_path / "go.obo"), {"relationship"}, prt=None).values()), {"part_of"}
    )
    for go_id, row in zip(ontology.ids, ontology.ancestors.toarray(), strict=True):
        assert set(ontology.ids[row]) == {go_id, *theirs.get(go_id, ())}


def test_alternative_and_obsolete_ids_lead_to_live_terms(tmp_path):
    current = read(tmp_path)[1]
    assert (current["GO:20"], current["GO:7"], current.get("GO:8")) == ("GO:2", "GO:6", None)


def test_annotations_rise_without_the_root_and_not_rules_out_what_lies_below(tmp_path):
    ontology, _ = read(tmp_path)
    rows = pd.DataFrame(
        {
            "gene": [0, 1, 1, 1, 2],
            "go_id": ["GO:6", "GO:6", "GO:4", "GO:3", "GO:5"],
            "negated": [False, False, True, False, False],
        }
    )
    carried = [set(ontology.ids[row]) for row in ontology.propagate(rows, 3).toarray()]
    assert carried == [{"GO:2", "GO:3", "GO:4", "GO:6"}, {"GO:3"}, {"GO:5"}]
