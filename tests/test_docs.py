import re
from pathlib import Path

import pytest

from spacy_kojamo.core.hanja import has_hanja
from spacy_kojamo.sinko.definitions.glossary import read_glossary
from spacy_kojamo.sinko.model import built_in_model

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "code", [pytest.param(code, id=page.stem) for page in PAGES for code in blocks(page, "python")]
)
def test_the_python_examples_hold(code, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert "assert " in code
    exec(code, {})


def test_the_readme_shows_real_output(kojamo):
    [shown] = blocks(ROOT / "README.md", "text")
    assert shown.strip() in kojamo("annotate", ROOT / "examples/news.txt")


def test_the_glossary_is_sorted_and_matches_the_model():
    glossary, model = read_glossary(), built_in_model()
    assert len(glossary) >= 4000 and list(glossary) == sorted(glossary)
    for (word, hanja), gloss in glossary.items():
        assert model.lexicon.find(word, hanja) is not None, (word, hanja)
        assert gloss.definition and gloss.english and not has_hanja(gloss.definition), word
