"""The whole rebuild, on a toy data folder made from the project's own text and glossary."""

import bz2
import io
import json
import lzma
import shutil
import tarfile
from dataclasses import asdict

import yaml

from spacy_kojamo.sinko.definitions.glossary import read_glossary
from spacy_kojamo.sinko.model import built_in_model
from spacy_kojamo.sinko.training import character_table, origin_fit, sources
from spacy_kojamo.sinko.training.gold_files import read_gold
from spacy_kojamo.sinko.written import HanjaReader


def save(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    opener = {".xz": lzma.open, ".bz2": bz2.open}.get(path.suffix, open)
    with opener(path, "wt", encoding="utf-8") as file:
        file.writelines(line + "\n" for line in lines)


def save_dictionary(path, words, rows):
    def entry(word, hanja, gloss):
        uses = [row.text for row in rows if any(span[2] == hanja for span in row.spans)][:8]
        meanings = [{"뜻풀이": text, "용례.문장": uses} for text in gloss.definition.split("; ")]
        fields = {
            "표제어": word,
            "원어": hanja,
            "동형어 번호": 0,
            "품사": "명사",
            "어휘 등급": "없음",
        }
        return {"import": {"한국어기초사전": fields | {"의미": meanings}}}

    data = yaml.dump_all([entry(*key, gloss) for key, gloss in words.items()], encoding="utf-8")
    with tarfile.open(path, "w:xz") as tar:
        member = tarfile.TarInfo("entries/all.yaml")
        member.size = len(data)
        tar.addfile(member, io.BytesIO(data))


def make_data(folder):
    model, texts = built_in_model(), sources.OWN_DATA / "texts"
    reader = HanjaReader(model.lexicon, model.characters)
    sets = {"speeches-full": "columns", "krdict": "everyday"}
    gold = {
        name: read_gold(texts / f"{own}.txt", reader, complete=True) for name, own in sets.items()
    }
    for name, rows in gold.items():
        save(folder / f"hanja/train/{name}.jsonl.xz", [json.dumps(asdict(row)) for row in rows])
    rows = [row for own in gold.values() for row in own]
    for i, name in enumerate(("wikipedia", "reviews", "everyday", "news")):
        save(folder / f"text/{name}.txt.xz", [row.text for row in rows[i::4]])

    used = {span[2] for row in rows for span in row.spans}
    words = {key: gloss for key, gloss in read_glossary().items() if key[1] in used}
    levels = [f"{i % 6 + 1}급\t{word}" for i, (word, _) in enumerate(words) if i % 4]
    save(folder / "lexicon/curriculum-2017.tsv", ["level\tword", *levels])
    save(folder / "lexicon/learner-2003.tsv", ["순위\t단어\t풀이\t등급", "1\t학교\t學校\tA"])
    save(folder / "lexicon/hanja-grades.csv", ["hanja,level", "學,8급"])
    save(folder / "lexicon/krdict-english.tsv.xz", ["headword\tdefinition\tenglish"])
    save_dictionary(folder / "lexicon/krdict-entries.tar.xz", words, rows)
    characters = sources.read_table(sources.OWN_DATA / "meanings.tsv")
    typed = [f"{row['reading']}:{row['hanja']}:" for row in characters]
    save(folder / "hanja.txt", [*typed, *(f"{word}:{hanja}:" for word, hanja in read_glossary())])
    for name in ("Readings", "Variants"):
        save(folder / f"Unihan_{name}.txt.bz2", [])


def test_a_rebuild_gives_a_model_that_works(kojamo, tmp_path, monkeypatch, make_nlp, root):
    data, own = tmp_path / "data", tmp_path / "own"
    make_data(data)
    # All of the project's own training text would take minutes.
    shutil.copytree(sources.OWN_DATA, own, ignore=shutil.ignore_patterns("[ce]*.txt"))
    notes = (own / "senses.tsv").read_text(encoding="utf-8").splitlines()
    save(own / "senses.tsv", [notes[0], *(line for line in notes if line.startswith("사"))])
    for module in (sources, character_table, origin_fit):
        monkeypatch.setattr(module, "OWN_DATA", own)

    model = tmp_path / "model.npz"
    tables = ("--libhangul", data / "hanja.txt", "--unihan", data)
    printed = kojamo(
        "sinko", "train", "--data", data, "--work", tmp_path, "--processes", 1, *tables, "-o", model
    )
    assert "Spearman" in printed

    held_out = root / "assets/eval/present-day.txt"
    [figures] = json.loads(
        kojamo("sinko", "evaluate", held_out, "--model", model, "--json")
    ).values()
    assert figures["characters"] > 0.7
    words = make_nlp(model=str(model))("사과를 먹었다. 친구에게 사과를 했다.")._.sinko
    assert [word.hanja for word in words] == ["沙果", "親舊", "謝過"]
