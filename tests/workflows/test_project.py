import re

import pytest
import yaml

from workflows.hanja_pairs import rewrite
from workflows.word_pairs import word_pairs


@pytest.fixture(scope="module")
def project(root):
    return yaml.safe_load((root / "project.yml").read_text(encoding="utf-8"))


def test_every_step_has_help_deps_and_outputs_and_runs_what_exists(project, root):
    for step in project["commands"]:
        assert step["help"] and step["deps"] and step["outputs"], step["name"]
        script = " ".join(step["script"])
        for name in re.findall(r"-m workflows\.(\w+)", script):
            assert list(root.glob(f"workflows/{name}*")), name
        for path in re.findall(r"(?:benchmarks|assets/configs)/\S+", script):
            assert (root / path).is_file(), path


def test_all_is_the_three_rebuilds(project):
    flows = project["workflows"]
    assert flows["all"] == flows["sinko"] + flows["vectors"] + flows["translate"]


def test_sino_korean_words_are_rewritten_as_in_china():
    assert list(rewrite(["경제가 성장했다", "청년들이 웃었다"])) == [
        "经济가 成长했다",
        "青年들이 웃었다",
    ]


def test_word_pairs_lose_their_notes(write):
    table = write("a.tsv", "headword\tdefinition\tenglish\n눈\t뜻\t1. eye; (for a) look; sight\n")
    assert list(word_pairs(table)) == [("눈", "eye"), ("눈", "look")]
