from spacy_kojamo.core.hangul import EMPTY_CODA, letters
from spacy_kojamo.core.ngrams import NGrams
from spacy_kojamo.vectors.training.settings import PRESETS


def spelt(ngrams):
    return [
        "".join("e" if jamo == EMPTY_CODA else letters(jamo) for jamo in ngram) for ngram in ngrams
    ]


def test_the_papers_worked_example():
    syllables = spelt(NGrams(syllables=(1, 6))("먹었다"))
    assert syllables == [
        *("ㅁㅓㄱ", "ㅇㅓㅆ", "ㄷㅏe"),
        *("ㅁㅓㄱㅇㅓㅆ", "ㅇㅓㅆㄷㅏe"),
        "ㅁㅓㄱㅇㅓㅆㄷㅏe",
    ]
    both = spelt(NGrams(syllables=(1, 6), jamo=(3, 3))("먹었다"))
    assert both == [*syllables, "<ㅁㅓ", "ㅓㄱㅇ", "ㄱㅇㅓ", "ㅓㅆㄷ", "ㅆㄷㅏ", "ㅏe>"]


def test_the_presets():
    counts = {name: len(settings.ngrams("먹었다")) for name, settings in PRESETS.items()}
    assert [counts[name] for name in ("sg", "ch", "jm", "ch4+jm", "ch6+jm")] == [0, 9, 30, 27, 27]
    assert (
        len(PRESETS["ch6+jm"].ngrams("대한민국헌법"))
        == len(PRESETS["ch4+jm"].ngrams("대한민국헌법")) + 3
    )
    paper = PRESETS["jm"]
    assert (paper.dim, paper.window, paper.negatives, paper.epochs) == (300, 5, 5, 5)
    assert (paper.rate, paper.min_count) == (0.025, 10)


def test_other_scripts_are_not_decomposed():
    assert NGrams(syllables=(1, 2))("經濟") == ["經", "濟", "經濟"]
    assert NGrams(syllables=(2, 2), bracketed=True)("ab") == ["<a", "ab", "b>"]
