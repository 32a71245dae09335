import json
import unicodedata

import pytest

from hf_kojamo.translation.pairs import Source, read_pairs
from hf_kojamo.translation.training.corpus import gather
from hf_kojamo.translation.training.settings import load_settings
from spacy_kojamo.core.errors import KojamoError

PAIRS = [("비가 온다.", "It rains, again."), ('그는 "네"라고 했다.', 'He said "yes".')]
TSV = "".join(f"{korean}\t{english}\n" for korean, english in PAIRS)
QUOTED = '비가 온다.{0}"It rains, again."\r\n"그는 ""네""라고 했다."{0}"He said ""yes""."\r\n'


def read(*paths):
    return list(read_pairs(Source(*map(str, paths)), "en"))


def jsonl(make):
    return "".join(json.dumps(make(*pair)) + "\n" for pair in PAIRS)


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("a.tsv", TSV, "utf-8"),
        ("a.tsv", "ko\ten\r\n" + TSV.replace("\n", "\t\r\n\r\n"), "cp949"),
        ("a.txt", QUOTED.format("\t"), "utf-16"),
        ("a.CSV", "한국어,영어\n" + QUOTED.format(","), "utf-8-sig"),
        ("a.csv", "Title;\n\nko;en\n" + QUOTED.format(";"), "utf-8"),
        ("a.tsv", "id\tEnglish\tKorean\n" + "".join(f"7\t{e}\t{k}\n" for k, e in PAIRS), "utf-8"),
        ("a.tsv", '"ko"\t"en"\n"' + QUOTED.format("\t").replace(".\t", '."\t'), "utf-8"),
        ("a.tsv", unicodedata.normalize("NFD", TSV), "utf-8"),
        ("a.jsonl", jsonl(lambda k, e: {"ko": k, "en": e}), "utf-8"),
        ("a.jsonl", jsonl(lambda k, e: {"source": k, "target": e}), "utf-8"),
        ("a.jsonl", jsonl(lambda k, e: {"translation": {"en": e, "ko": k}}), "utf-8-sig"),
    ],
)
def test_every_form_gives_the_same_pairs(write, name, content, encoding):
    assert read(write(name, content, encoding)) == PAIRS


def test_quotes_of_speech_stay(write):
    assert read(write("a.tsv", '"가자."\t"Let\'s go."\n')) == [('"가자."', '"Let\'s go."')]


def test_aligned_files_and_data_sets(write, tmp_path):
    korean, english = (
        write(f"a.{i}", "\n".join(s)) for i, s in enumerate(zip(*PAIRS, strict=True))
    )
    assert read(korean, english) == PAIRS
    with pytest.raises(KojamoError, match=r"a.0, line 2: .*short has ended"):
        read(korean, write("short", "It rains.\n"))
    (tmp_path / "set").mkdir()
    write("set/train.jsonl", jsonl(lambda k, e: {"translation": {"en": e, "ko": k}}))
    assert list(read_pairs(Source(dataset=str(tmp_path / "set")), "en")) == PAIRS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tsv", TSV + "탭이 없다 no tab\n", "line 3: expected 2 columns"),
        ("a.tsv", "가\tb\tc\n", "line 1: expected 2 columns"),
        ("a.jsonl", '{"ko": "가", "en": "a"}\n{"ko": \n', "line 2: not JSON"),
        ("a.jsonl", '{"ko": "가", "en": 3}\n', "line 1: expected text"),
    ],
)
def test_a_bad_row_is_named(write, name, content, message):
    with pytest.raises(KojamoError, match=message):
        read(write(name, content))


def test_held_out_pairs_never_reach_training_and_drops_are_counted(write, pairs):
    rows = [*pairs, *((k.replace(" ", "") + "!", e + " Again.") for k, e in pairs), pairs[0]]
    path = write("a.tsv", "".join(f"{k}\t{e}\n" for k, e in rows) + "빈 줄\t\n")
    excluded = write("b.tsv", f"{pairs[1][0]}\tother\n")
    corpus = gather(load_settings("tiny", {"train": path, "exclude": excluded}))
    assert len(corpus.dev) == len(corpus.test) == 20
    trained = {korean.replace(" ", "").rstrip("!") for korean in corpus.train["korean"]}
    assert not trained & {k.replace(" ", "") for k, _ in [*corpus.dev, *corpus.test, pairs[1]]}
    assert corpus.dropped == {
        "with an empty side": 1,
        "repeated": 1,
        "also in a dev or excluded file": 2,
        "also held out": 40,
    }


def test_swapped_columns_are_refused(write, pairs):
    path = write("a.tsv", "".join(f"{e}\t{k}\n" for k, e in pairs))
    with pytest.raises(KojamoError, match="Korean second"):
        gather(load_settings("tiny", {"train": path}))


def test_chinese_is_not_taken_for_english(write):
    with pytest.raises(KojamoError, match="set target_language"):
        gather(load_settings("tiny", {"train": write("a.tsv", "비가 온다\t下雨了\n")}))
