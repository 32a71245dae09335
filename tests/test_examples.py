import pytest
import spacy
from spacy.training import Example


@pytest.fixture
def example(root, python):
    return lambda name, *arguments, **options: python(
        root / "examples" / name, *arguments, **options
    )


def test_annotate_article(example, root):
    assert "위증 (僞證), level 7" in example("annotate_article.py", root / "examples/news.txt")


def test_rank_texts(example, root, write):
    easy = write("easy.txt", "저는 학교에 갑니다. 친구와 점심을 먹습니다.", "cp949")
    first, second = example("rank_texts.py", 3, root / "examples/news.txt", easy).splitlines()
    assert first.endswith("easy.txt") and second.endswith("news.txt")


def test_search(example, write):
    path = write("a.txt", "기차가 늦게 왔다.\n\n도서관에서 책을 빌렸다.\n김치찌개가 맛있었다.\n")
    assert "도서관" in example("search.py", path, "도서간").splitlines()[0]


def test_the_tagger_config(root):
    config = spacy.util.load_config(root / "examples/tagger.cfg")
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    examples = [Example.from_dict(nlp.make_doc("학교에 간다"), {"tags": ["NOUN", "VERB"]})]
    optimizer = nlp.initialize(lambda: examples)
    for _ in range(10):
        nlp.update(examples, sgd=optimizer)
    assert [token.tag_ for token in nlp("학교에 간다")] == ["NOUN", "VERB"]


def test_finetune(example, small_model, pairs, write, tmp_path):
    data = write("pairs.tsv", "".join(f"{k}\t{e}\n" for k, e in pairs[:30]))
    output = example("finetune.py", small_model, data, tmp_path / "mine", 1, input="비가 온다.\n")
    assert output.count("\n") == 1 and "rain" in output.lower()
