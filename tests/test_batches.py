import json

import pytest
from datasets import Dataset

from spacy_kojamo import KojamoError
from spacy_kojamo.batches import Annotator

TEXTS = ["증인이 위증을 했다.", "", None, "안녕 😀", "구두로 약속했다.", "經濟가 어렵다."] * 3


def spellings(rows):
    return [[(w["hanja"], w["hard"], w["english"]) for w in json.loads(row)] for row in rows]


@pytest.fixture(scope="module")
def expected(make_nlp):
    docs = make_nlp(reader_level=1).pipe(text or "" for text in TEXTS)
    return [[(w.hanja, w.hard, w.english) for w in doc._.sinko] for doc in docs]


def test_datasets_with_two_processes(expected):
    rows = Dataset.from_dict({"body": TEXTS})
    done = rows.map(Annotator("body", reader_level=1), batched=True, batch_size=2, num_proc=2)
    assert list(done["body"]) == TEXTS and spellings(done["sinko"]) == expected


def test_ray_with_two_workers(expected, python, tmp_path):
    code = f"""
import json, pathlib, ray
from spacy_kojamo.batches import Annotator
ray.init("local", num_cpus=2, include_dashboard=False, _node_ip_address="127.0.0.1")
items = [dict(i=i, text=text) for i, text in enumerate({TEXTS})]
rows = ray.data.from_items(items, override_num_blocks=2)
done = rows.map_batches(Annotator(reader_level=1), batch_size=4).take_all()
done.sort(key=lambda row: row["i"])
pathlib.Path("out").write_text(json.dumps([row["sinko"] for row in done]))"""
    python("-c", code, cwd=tmp_path)
    assert spellings(json.loads((tmp_path / "out").read_text())) == expected


@pytest.mark.parametrize(
    ("batch", "message"),
    [
        ({"body": ["가"]}, "no column text"),
        ({"text": "가"}, "batched"),
        ({"text": [3]}, "not hold text"),
    ],
)
def test_mistakes_are_named(batch, message):
    with pytest.raises(KojamoError, match=message):
        Annotator()(batch)
