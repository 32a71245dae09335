import io
import json
import os
import pty
import subprocess
import sys
import unicodedata

import docx
import pytest
from hwpx import HwpxDocument

from spacy_kojamo.cli.annotate import FORMATS
from spacy_kojamo.reader import to_text

TEXT = "증인이 위증을 했다.\n의원들이 구두로 낭독을 요구했다.\n"
COMMAND = [sys.executable, "-m", "spacy_kojamo", "annotate"]


def test_the_example_reads_as_it_does_from_python(kojamo, nlp, root):
    path = root / "examples/news.txt"
    output = kojamo("annotate", path)
    assert output == to_text(nlp(path.read_text(encoding="utf-8")))
    assert all(gloss in output for gloss in ("위증(僞證, ", "구두(口頭, ", "정회(停會, "))


@pytest.mark.parametrize("format_name", FORMATS)
def test_files_as_people_save_them_give_one_result(kojamo, write, format_name):
    def annotate(text, encoding):
        return kojamo("annotate", write("a.txt", text, encoding), "--format", format_name)

    expected = annotate(TEXT, "utf-8")
    assert "僞證" in expected
    for encoding in ("utf-8-sig", "cp949", "utf-16"):
        assert annotate(TEXT.replace("\n", "\r\n"), encoding) == expected
    assert annotate(unicodedata.normalize("NFD", TEXT).rstrip(), "utf-8") == expected


def test_blank_lines_stdin_and_several_files(kojamo, write, monkeypatch):
    expected = kojamo("annotate", write("a.txt", TEXT))
    spaced = kojamo("annotate", write("b.txt", "\n" + TEXT.replace("\n", "\n\n")))
    assert spaced == "\n" + expected.replace("\n", "\n\n")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode("cp949"))))
    assert kojamo("annotate", write("c.txt", TEXT.rstrip()), "-") == expected * 2


def test_word_and_hwpx_documents(kojamo, write, tmp_path):
    first, second = TEXT.splitlines()
    word = docx.Document()
    word.add_paragraph(first[:5]).add_run(first[5:])
    word.add_table(1, 1).cell(0, 0).text = second
    word.save(tmp_path / "a.docx")
    hangul = HwpxDocument.new()
    hangul.add_paragraph(first)
    hangul.add_table(1, 1).set_cell_text(0, 0, second)
    hangul.save_to_path(tmp_path / "a.hwpx")
    expected = kojamo("annotate", write("a.txt", TEXT)).splitlines()
    for name in ("a.docx", "a.hwpx"):
        assert list(filter(None, kojamo("annotate", tmp_path / name).splitlines())) == expected


def test_a_missing_extra_is_named(kojamo, tmp_path, monkeypatch):
    docx.Document().save(tmp_path / "a.docx")
    monkeypatch.setitem(sys.modules, "docx", None)
    assert "[documents]" in kojamo("annotate", tmp_path / "a.docx", fails=True)


def test_a_long_file_keeps_its_line_numbers(kojamo, write):
    lines = kojamo("annotate", write("a.txt", TEXT * 800), "--format", "jsonl").splitlines()
    rows = [json.loads(line) for line in lines]
    assert [row["line"] for row in rows] == list(range(1, 1601))
    assert "".join(row["text"] + "\n" for row in rows) == TEXT * 800


def test_settings(kojamo, write):
    path = write("a.txt", "학교와 위증")
    assert kojamo("annotate", path, "--level", 7) == "학교와 위증\n"
    assert kojamo("annotate", path, "--known-words", write("k.txt", "위증")) == "학교와 위증\n"
    assert kojamo("annotate", path, "--format", "mixed") == "學校와 僞證\n"
    assert kojamo("annotate", path, "--format", "mixed", "--level", 4) == "학교와 僞證\n"


@pytest.mark.parametrize(("text", "expected"), [("", ""), ("no Korean\n", "no Korean\n")])
def test_nothing_to_gloss(kojamo, write, text, expected):
    assert kojamo("annotate", write("a.txt", text)) == expected


def test_the_output_files_ending_picks_the_format(kojamo, write, tmp_path):
    kojamo("annotate", write("a.txt", TEXT), "-o", tmp_path / "words.csv")
    data = (tmp_path / "words.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfword,") and b"\r\r" not in data


def test_an_output_is_never_an_input_and_never_half_written(kojamo, write, tmp_path):
    source, old = write("a.txt", TEXT), write("old.txt", "old")
    (tmp_path / "link.txt").symlink_to(source)
    for output in (source, tmp_path / "link.txt"):
        assert "also an input" in kojamo("annotate", source, "-o", output, fails=True)
    assert "also an input" in kojamo(
        "annotate", source, "--known-words", old, "-o", old, fails=True
    )
    kojamo("annotate", source, write("b.bin", bytes(99)), "-o", old, fails=True)
    assert (source.read_text(), old.read_text()) == (TEXT, "old")
    assert not list(tmp_path.glob(".*"))


def test_an_output_is_never_the_standard_input(write):
    source = write("a.txt", TEXT)
    with source.open() as stdin:
        done = subprocess.run([*COMMAND, "-o", source], stdin=stdin, capture_output=True, text=True)
    assert "also an input" in done.stderr and source.read_text() == TEXT


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere.txt"], "nowhere.txt"),
        (["."], "directory"),
        (["bad.docx"], "bad.docx is damaged"),
        (["a.txt", "--level", "9"], "from 0 to 7"),
        (["a.txt", "--format", "pdf"], "invalid choice"),
        (["a.txt", "--colour"], "unrecognized"),
        (["a.txt", "--brackets"], "--format mixed"),
        (["a.txt", "--model", "a.txt"], "damaged"),
        (["a.txt", "-o", "no/out.txt"], "folder does not exist"),
    ],
)
def test_bad_input_gets_one_line(kojamo, write, tmp_path, monkeypatch, arguments, message):
    write("a.txt", TEXT), write("bad.docx", "text")
    monkeypatch.chdir(tmp_path)
    assert message in kojamo("annotate", *arguments, fails=True)


def test_a_terminal_gets_colour(write):
    terminal, device = pty.openpty()
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    subprocess.run([*COMMAND, write("a.txt", "위증")], stdout=device, env=environment, check=True)
    assert "\x1b[1m위증\x1b[0m" in os.read(terminal, 1000).decode()
