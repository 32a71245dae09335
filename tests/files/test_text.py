import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_kojamo import KojamoError
from spacy_kojamo.files.output import replacing
from spacy_kojamo.files.text import MAX_LINE, read_lines

LINES = ["증인이 위증(僞證)을 했다.\n", "\n", "똠방각하, A1\n"]
ENCODINGS = ["utf-8", "utf-8-sig", "cp949", "utf-16"]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", [*ENCODINGS, "utf-16-be"])
def test_encodings_and_line_endings_make_no_difference(write, encoding, ending):
    text = "\ufeff" * (encoding == "utf-16-be") + "".join(LINES).replace("\n", ending)
    assert list(read_lines(write("a.txt", text, encoding))) == LINES


@pytest.mark.parametrize("shift", range(3))
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_large_file_may_be_cut_inside_a_character(write, encoding, shift):
    lines = ["a" * shift + "\n", *LINES * 30_000]
    assert list(read_lines(write("a.txt", "".join(lines), encoding))) == lines


@given(st.text(st.characters(min_codepoint=0xAC00, max_codepoint=0xD7A3), min_size=1))
def test_any_hangul_in_utf8_is_read_as_such(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    path.write_text(text, encoding="utf-8")
    assert list(read_lines(path)) == [text]


def test_compressed_and_empty_files(write):
    assert list(read_lines(write("a.txt.xz", lzma.compress("".join(LINES).encode())))) == LINES
    assert list(read_lines(write("empty.txt", b""))) == []


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "a.png",
            b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256)),
            "a.png is not a text",
        ),
        ("zeros", bytes(1000), "zeros is not a text"),
        ("a.pdf", b"%PDF-1.4", "a.pdf is not a text file: save it as .docx"),
        ("a.hwp", b"x", "save it as .hwpx"),
        ("a.txt.xz", b"not xz", "cannot read"),
        ("long.txt", b"a\n" + b"a" * (MAX_LINE + 1), "line 2: longer than 1,000,000"),
        ("two.txt", "가나다\n".encode() * 200_000 + "가나다".encode("cp949"), "save all of it"),
    ],
    ids=range(7),
)
def test_what_is_not_text_is_refused_by_name(write, name, content, message):
    with pytest.raises(KojamoError, match=message):
        list(read_lines(write(name, content)))


def test_a_failed_write_leaves_the_old_file(write, tmp_path):
    path = write("out.txt", "old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as partial:
        partial.write_text("half")
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_replaced_file_keeps_its_permissions_and_links(write, tmp_path):
    path, link = write("out.txt", "old"), tmp_path / "link.txt"
    path.chmod(0o600)
    link.symlink_to(path)
    with replacing(link) as partial:
        partial.write_text("new")
    assert (path.read_text(), path.stat().st_mode & 0o777, link.is_symlink()) == (
        "new",
        0o600,
        True,
    )
