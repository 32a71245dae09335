"""The download, against a loopback server and a small dictionary of our own in the same layout."""

import io
import sqlite3
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import yaml

from spacy_kojamo import KojamoError
from spacy_kojamo.sinko.definitions import archive, install
from spacy_kojamo.sinko.definitions.dictionary import dictionary_path

ENTRIES = [
    ("운동", "運動", {
        "몸을 튼튼하게 하려는 움직임.": [
            "아침마다 공원에서 운동을 한다.", "뛰는 운동으로 살을 뺐다.", "운동이 건강을 지킨다.",
        ],
        "뜻을 이루려고 함께 벌이는 활동.": [
            "그들은 독립 운동을 벌였다.", "시민들이 서명 운동에 참여했다.", "숲 살리기 운동.",
        ],
    }),
    ("낭독", "朗讀", {"소리 내어 읽기.": []}),
    ("낭독하다", "朗讀하다", {"소리 내어 읽어 주다.": []}),
    ("구두", None, {"가죽으로 지은 신.": []}),
]  # fmt: skip


def entry_file(entries):
    documents = [
        {
            "표제어": word,
            "동형어 번호": 0,
            "품사": "동사" if word.endswith("다") else "명사",
            "어휘 등급": "없음",
            "의미": [{"뜻풀이": text, "용례.문장": uses} for text, uses in meanings.items()],
            **({"원어": origin} if origin else {}),
        }
        for word, origin, meanings in entries
    ]
    wrapped = [{"import": {"한국어기초사전": document}} for document in documents]
    return yaml.dump_all(wrapped, allow_unicode=True, encoding="utf-8")


def packed(data, folder="repository-1/data/entries"):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w:gz") as tar:
        member = tarfile.TarInfo(f"{folder}/가.yaml")
        member.size = len(data)
        tar.addfile(member, io.BytesIO(data))
    return file.getvalue()


GOOD = packed(entry_file(ENTRIES))
BODIES = {
    "/good": GOOD,
    "/cut": GOOD,
    "/page": b"<html>",
    "/other": packed(entry_file(ENTRIES[1:])),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if (body := BODIES.get(self.path)) is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:100] if self.path == "/cut" else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    running = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
    address = f"http://127.0.0.1:{running.server_port}"
    monkeypatch.setenv("KOJAMO_CACHE", str(tmp_path / "cache ?#"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(archive, "URL", f"{address}/good")
    monkeypatch.setattr(archive, "DIGEST", archive.digest({"": entry_file(ENTRIES)}))
    yield address
    running.shutdown()
    running.server_close()


def test_the_dictionary_comes_first_and_picks_the_meaning(server, kojamo, make_nlp):
    assert "국립국어원" in kojamo("download")
    nlp = make_nlp()

    def defined(text, word):
        return next(w for w in nlp(text)._.sinko if w.text == word)

    assert defined("건강을 위해 저녁마다 운동을 한다.", "운동").definition.startswith("몸을")
    assert defined("학생들이 민주화 운동을 펼쳤다.", "운동").definition.startswith("뜻을")
    assert defined("시를 낭독했다.", "낭독").definition == "소리 내어 읽어 주다."
    assert "국립국어원" in defined("낭독이 끝났다.", "낭독").definition_source
    assert "model-written" in defined("위증을 했다.", "위증").definition_source
    assert "가죽으로 지은 신." in kojamo("lookup", "구두")


def test_an_offline_machine_installs_from_a_file(server, kojamo, write):
    kojamo("download", "--from", write("copy.tar.gz", packed(entry_file(ENTRIES), "entries")))
    assert "소리 내어 읽기." in kojamo("lookup", "낭독")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("{}/cut", "broke off"),
        ("{}/page", "not a tar archive"),
        ("{}/other", "does not hold the expected dictionary"),
        ("{}/gone", "404"),
        ("nowhere.tar", "nowhere.tar"),
    ],
)
def test_a_failed_download_leaves_the_dictionary_whole(server, kojamo, source, message):
    kojamo("download")
    before = dictionary_path().read_bytes()
    assert message in kojamo("download", "--from", source.format(server), fails=True)
    assert [path.read_bytes() for path in dictionary_path().parent.iterdir()] == [before]


def test_an_interrupted_build_leaves_the_dictionary_whole(server, kojamo, monkeypatch):
    kojamo("download")
    before = dictionary_path().read_bytes()

    def interrupt(path, _):
        path.write_bytes(b"half")
        raise KeyboardInterrupt

    monkeypatch.setattr(install, "write_dictionary", interrupt)
    with pytest.raises(KeyboardInterrupt):
        install.install_dictionary()
    assert [path.read_bytes() for path in dictionary_path().parent.iterdir()] == [before]


def test_concurrent_downloads_leave_one_whole_file(server, kojamo):
    with ThreadPoolExecutor(3) as pool:
        paths = set(pool.map(install.install_dictionary, [None] * 3))
    assert paths == set(dictionary_path().parent.iterdir())
    assert "소리 내어 읽기." in kojamo("lookup", "낭독")


def test_a_damaged_or_later_dictionary_is_named(server, kojamo, make_nlp):
    kojamo("download")
    connection = sqlite3.connect(dictionary_path())
    connection.execute("PRAGMA user_version = 2")
    connection.close()
    with pytest.raises(KojamoError, match="format 2"):
        make_nlp()
    dictionary_path().write_bytes(b"rubbish" * 1000)
    assert "kojamo download" in kojamo("lookup", "낭독", fails=True)
    kojamo("download")
    assert "소리 내어 읽기." in kojamo("lookup", "낭독")


def test_lookup_shows_homographs_and_family(kojamo):
    output = kojamo("lookup", "의사")
    assert all(f"의사 {hanja}  [level" in output for hanja in ("醫師", "意思", "議事", "義士"))
    assert "의학(醫學)" in output


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("意思", "의사 意思"),
        ("낭독했다", "낭독 朗讀"),
        ("僞", "위 僞"),
        ("구하다", "구하다 求하다"),
    ],
)
def test_lookup_takes_hanja_and_inflected_words(kojamo, query, first):
    assert kojamo("lookup", query).startswith(first)


@pytest.mark.parametrize("query", ["", "hello", "'; DROP TABLE meanings; --"])
def test_lookup_of_no_word_gets_one_line(kojamo, query):
    assert "word" in kojamo("lookup", query, fails=True)
