"""Filling a data folder, from small made-up files in each source's layout."""

import hashlib
import io
import json
import re
import shutil
import tarfile
import zipfile

import pyarrow
import pytest
import yaml
from pyarrow import parquet

from spacy_kojamo.files.text import read_lines
from spacy_kojamo.sinko.definitions import archive
from spacy_kojamo.sinko.training import sources
from spacy_kojamo.sinko.training.data_folder import DataFolder
from spacy_kojamo.sinko.training.gold_files import read_json_rows
from workflows.prepare import reviews
from workflows.prepare.__main__ import main
from workflows.prepare.marked import SPEECHES, SPEECHES_WHEEL


def entry(word, origin, *examples):
    fields = {"표제어": word, "원어": origin, "동형어 번호": 0, "품사": "명사", "어휘 등급": "없음"}
    return {
        "import": {"한국어기초사전": fields | {"의미": [{"뜻풀이": "뜻.", "용례.문장": examples}]}}
    }


ENTRIES = yaml.safe_dump_all(
    [
        entry("구두", "口頭", "구두로 알렸다.", "구두로 다짐했다.", "구두 약속은 잊힌다."),
        entry("구두", "", "구두가 작다.", "구두를 닦았다."),
        entry("나무", "", "나무가 자란다."),
    ],
    encoding="utf-8",
)
TEXTS = {
    "curriculum-2017.tsv": "level\tword\tpart_of_speech\tcollocation\n2급\t구두01\t명사\t새 구두\n",
    "learner-2003.tsv": "순위\t단어\t품사\t풀이\t등급\r\n9\t구두02\t명\t口頭\tC",
    "hanja-grades.csv": "main_sound,level,hanja,meaning\n구,7급,口,입\n",
    "ratings_train.txt": "id\tdocument\tlabel\n1\t\t0\n"
    + "".join(f'{i}\t"{i}번 봤다\t{i % 2}\n' for i in range(20)),
    "ratings_test.txt": "id\tdocument\tlabel\n"
    + "".join(f"{i + 50}\t{i}번봤다!\t{i % 2}\n" for i in range(20)),
    "chatbot.csv": 'Q,A,label\n"아, 졸려",푹 자요.,0\n눈이 감겨,푹 자요.,0',
    "jhe.ko": "문을 닫아라.\n비가 그쳤다.\n",
    "jhe.en": "Shut the door.\nThe rain has stopped.\n",
    "tatoeba.tsv": "eng\tkor\tThe soup is cold.\t국이 식었다.\n",
    "WS353_korean.csv": "\ufeffword 1,word 2,kor_score\n국,밥,5.0\n",
    "word_analogy_korean.txt": ": verbs\n가다 갔다 오다 왔다\n",
    **{
        f"ko_gsd-ud-{split}.conllu": "# text = 비\n1\t비\t비\tNOUN\tNNG\t_\t0\troot\t_\t_\n\n"
        for split in ("train", "dev", "test")
    },
}
ARCHIVES = {
    "krdict.tar.gz": {"hunspell-dict-ko-0/data/entries/all.yaml": ENTRIES.decode()},
    "news-dev.tar.gz": {"korean-english-park.dev.ko": "쌀값이 올랐다.\n"},
    "news-test.tar.gz": {"korean-english-park.test.ko": "다리가 놓였다.\n"},
    "flores.tar.gz": {
        "./flores200_dataset/devtest/kor_Hang.devtest": "다른 글.\n",
        "./flores200_dataset/dev/kor_Hang.dev": "달이 떴다.\n",
        "./flores200_dataset/dev/eng_Latn.dev": "The moon is up.\n",
        "./flores200_dataset/dev/zho_Hans.dev": "月亮出来了。\n",
    },
}
SPOKEN = [
    "\xa0\r\n국민(國民)은 평화(平和)를 바랍니다. 3년(三年)이 지났습니다.\n\n經濟가 自立합니다.",
    "정부(政府)는 약속(約束)을 지킵니다. 학교(學校)를 세웁니다.",
    "오늘 우리는 다 함께 모여 이 어려운 난국(難局)을 넘어서려 합니다.",
    "여러분이 그동안 흘린 땀을 나는 오래도록 기억(記憶)하겠습니다.",
    "한글로만 적었습니다.",
    None,
]


def write_json(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))


def make_downloads(folder):
    folder.mkdir()
    for name, text in TEXTS.items():
        (folder / name).write_bytes(text.encode())
    for name, files in ARCHIVES.items():
        with tarfile.open(folder / name, "w:gz") as tar:
            for path, text in files.items():
                member = tarfile.TarInfo(path)
                member.size = len(text.encode())
                tar.addfile(member, io.BytesIO(text.encode()))
    rows = [
        {"division_number": i, "president": "갑", "speech_text": s} for i, s in enumerate(SPOKEN)
    ]
    with zipfile.ZipFile(folder / SPEECHES_WHEEL, "w") as wheel, wheel.open(SPEECHES, "w") as file:
        parquet.write_table(pyarrow.Table.from_pylist(rows), file)


def make_data_sets(folder):
    pages = ["개요\n\n위증(僞證)은 죄이다. 도쿄(東京)는 크다.\n분류:법", "서당(書堂)은 글방이다."]
    write_json(folder / "wikipedia/train.jsonl", [{"text": page} for page in pages])
    pairs = [("잘\t가.", "Bye."), ("잘 가.", "Bye."), ("OK", "OK"), ("어서 와.", "Come in.")]
    write_json(folder / "opus/train.jsonl", [{"translation": {"en": e, "ko": k}} for k, e in pairs])
    words = {"ko": ["하나", "둘"], "en": ["one", "two"], "zh": ["一", "NS"]}
    for code, (one, two) in words.items():
        for split in ("train", "validation", "test"):
            rows = [{"id": i, "sentence1": f"{one} {i}", "sentence2": two} for i in (1, 2)]
            write_json(folder / f"pawsx/{code}/{split}.jsonl", rows[:: 1 if code == "ko" else -1])
    configs = yaml.safe_dump({"configs": [{"config_name": c, "data_dir": c} for c in words]})
    (folder / "pawsx/README.md").write_text(f"---\n{configs}---\n")


@pytest.fixture(scope="module")
def assets(root):
    return yaml.safe_load((root / "project.yml").read_text(encoding="utf-8"))["assets"]


@pytest.fixture(scope="module")
def made(tmp_path_factory, assets):
    """The real list of assets, with the sizes and checksums of the made-up files."""
    folder = tmp_path_factory.mktemp("prepare")
    make_downloads(folder / "downloads")
    make_data_sets(folder)
    wheel = hashlib.md5((folder / "downloads" / SPEECHES_WHEEL).read_bytes()).hexdigest()
    own = {"lines": 1, "checksum": wheel}
    listed = [{key: own.get(key, value) for key, value in asset.items()} for asset in assets]
    (folder / "project.yml").write_text(yaml.safe_dump({"assets": listed}))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(archive, "DIGEST", archive.digest({"": ENTRIES}))
        patch.setattr(reviews, "SIZES", {"dev": 4, "test": 4, "train": 8})
        yield folder


def prepare(made, data, *options, downloads=None):
    sets = [f"--{name}={made / name}" for name in ("wikipedia", "opus", "pawsx")]
    paths = [downloads or made / "downloads", data, "--project", made / "project.yml"]
    return main([*map(str, paths), *sets, *options])


@pytest.fixture(scope="module")
def data(made):
    assert prepare(made, made / "data") == 0
    return made / "data"


def lines(path):
    return "".join(read_lines(path)).splitlines()


def test_github_addresses_are_pinned_and_spacy_leaves_them_alone(assets):
    for url in (asset["url"] for asset in assets if "url" in asset):
        assert not url.startswith("https://github.com")
        assert "github" not in url or re.search(r"/([0-9a-f]{40}|r2\.10)(/|$)", url)


def test_the_rebuild_can_read_the_folder(data, write):
    table = write("Unihan_Readings.txt.bz2", "")
    folder = DataFolder(data, table.parent, 1, table, table.parent)
    assert [entry.spellings for entry in folder.entries] == [("口頭",), ("구두",), ("나무",)]
    assert list(folder.english) == [("구두", "뜻.")]
    learner = sources.read_learner_list(data / "lexicon/learner-2003.tsv")
    assert list(learner) == [("구두", "口頭", 9, 3)]


def test_hanja_sets_are_split_by_document(data):
    def rows(name):
        return read_json_rows(data / f"hanja/{name}.jsonl.xz")

    train, dev = rows("train/speeches-full"), rows("dev/speeches-full")
    assert [row.text for row in train] == ["국민은 평화를 바랍니다.", "경제가 자립합니다."]
    assert train[0].spans == [(0, 2, "國民"), (4, 6, "平和")] and train[0].complete
    assert [row.doc for row in train + dev] == ["speech:갑:0"] * 2 + ["speech:갑:1"] * 2
    assert [row.complete for row in rows("train/speeches-gloss")] == [False]
    assert [row.text for row in rows("train/wiki-gloss")] == ["위증은 죄이다."]
    assert [len(rows(f"{part}/krdict")) for part in ("train", "dev")] == [2, 1]
    assert rows("dev/krdict")[0].doc == "krdict:0:구두"
    assert [row.not_sino for row in rows("train/krdict-native")] == [[(0, 2)]]


def test_reviews_are_balanced_and_held_out_ones_stay_out_of_the_text(data):
    texts = {}
    for name, size in reviews.SIZES.items():
        rows = sources.read_table(data / f"eval/nsmc-{name}.tsv.xz")
        assert [row["label"] for row in rows] == ["0", "1"] * (size // 2)
        texts[name] = {row["document"] for row in rows}
    plain = lines(data / "text/reviews.txt.xz")
    assert len(set.union(*texts.values())) == 16 and len(plain) == 12
    assert not (texts["dev"] | texts["test"]) & set(plain)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("text/everyday.txt.xz", ["아, 졸려", "푹 자요.", "눈이 감겨"]),
        ("text/news.txt.xz", ["쌀값이 올랐다.", "다리가 놓였다."]),
        ("parallel/dev/tatoeba.ko-en.tsv", ["국이 식었다.\tThe soup is cold."]),
        ("parallel/dev/flores.ko-zh.tsv", ["달이 떴다.\t月亮出来了。"]),
        ("parallel/train/opus-100.ko-en.tsv.xz", ["잘 가.\tBye.", "어서 와.\tCome in."]),
        ("parallel/train/pawsx.ko-zh.tsv.xz", ["하나 1\t一 1", "하나 2\t一 2"]),
    ],
)
def test_text_and_pairs(data, name, expected):
    assert lines(data / name) == expected


def test_only_missing_files_are_written(made, data, tmp_path, capsys):
    copy = shutil.copytree(data, tmp_path / "data")
    (copy / "text/news.txt.xz").write_text("mine")
    (copy / "text/wikipedia.txt.xz").unlink()
    assert prepare(made, copy, "--limit=1", "--opus=absent", "--pawsx=absent") == 0
    assert capsys.readouterr().out.count("wrote") == 1
    assert (copy / "text/news.txt.xz").read_text() == "mine"
    assert lines(copy / "text/wikipedia.txt.xz") == ["위증(僞證)은 죄이다. 도쿄(東京)는 크다."]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("jhe.ko", None, "jhe.ko is missing"),
        ("jhe.ko", "", "has 0 lines"),
        ("jhe.ko", "한 줄.\n", "1 Korean lines but 2"),
        (SPEECHES_WHEEL, "other", "wrong checksum"),
        ("chatbot.csv", "404: Not Found", "does not start with"),
        ("flores.tar.gz", "<html>", "is damaged"),
        ("tatoeba.tsv", "eng\tkor\tHi.\t안녕.\neng\tkor\tcut", "line 2: expected 4 columns"),
        ("ratings_test.txt", "id\tdocument\tlabel\n7\tcut", "line 2: expected 3 columns"),
    ],
)
def test_a_bad_download_is_one_line_of_error(made, data, tmp_path, capsys, name, content, message):
    downloads = shutil.copytree(made / "downloads", tmp_path / "downloads")
    (downloads / name).unlink()
    if content is not None:
        (downloads / name).write_text(content, encoding="utf-8")
    removed = ("jhe*", "tatoeba*", "nsmc-dev*")
    copy = shutil.copytree(data, tmp_path / "data", ignore=shutil.ignore_patterns(*removed))
    assert prepare(made, copy, downloads=downloads) == 1
    [error] = capsys.readouterr().err.splitlines()
    assert message in error
    assert not [*copy.rglob("tatoeba*"), *copy.rglob("*.partial")]


def test_another_dictionary_is_refused(made, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(archive, "DIGEST", "0")
    assert prepare(made, tmp_path) == 1
    assert "does not hold the expected dictionary" in capsys.readouterr().err
