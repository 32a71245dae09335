"""Build the table of readings, meanings and variants from libhangul and Unihan."""

import re
from collections import Counter, defaultdict

from spacy_kojamo.core.hangul import is_hangul
from spacy_kojamo.core.hanja import has_hanja, initial_sound, unify
from spacy_kojamo.sinko.characters import Characters
from spacy_kojamo.sinko.definitions.krdict import Entry
from spacy_kojamo.sinko.training.sources import OWN_DATA, InputMethodWord, read_table

# Shapes that Unihan does not link to the one on Korean keyboards.
_OTHER_SHAPES = (
    "青靑 清淸 產産 強强 即卽 既旣 概槪 郷鄕 鄉鄕 尚尙 絶絕 慎愼 鎮鎭 偽僞 緒緖 値值 飲飮 顏顔 "
    "畫畵 画畵 礙碍 痹痺 査查 浄淨 渗滲 働動 軆體 豐豊"
)
_VARIANT_FIELDS = ("kZVariant", "kTraditionalVariant", "kSemanticVariant")


def build_characters(
    words: list[InputMethodWord], entries: list[Entry], unihan: dict[str, dict[str, str]]
) -> Characters:
    readings = _readings(words, entries, unihan["kHangul"])
    meanings: dict[str, str] = {}
    for word in words:
        if len(word.form) == 1 and (
            match := re.match(f"([가-힣 ]+?) {word.form}(?:,|$)", word.note)
        ):
            meanings.setdefault(word.spelling + word.form, match[1])
    english = {
        char + readings[char][0]: _short_definition(definition)
        for char, definition in unihan["kDefinition"].items()
        if char in unihan["kHangul"]
    }
    # libhangul often lists an obscure meaning first, and Unihan gives the Chinese one.
    for row in read_table(OWN_DATA / "meanings.tsv"):
        meanings[row["hanja"] + row["reading"]] = row["meaning"]
        english[row["hanja"] + row["reading"]] = row["english"]
    return Characters(readings, meanings, english, _variants(readings, unihan))


def interchangeable(unihan: dict[str, dict[str, str]]) -> set[str]:
    """Pairs of characters that can spell the same word: 疏疎 and 疎疏."""
    pairs = {
        char + chr(int(code, 16))
        for field in ("kZVariant", "kSemanticVariant")
        for char, listed in unihan[field].items()
        for code in re.findall(r"U\+(\w+)", listed)
    }
    return pairs | {pair[::-1] for pair in pairs}


def _readings(
    words: list[InputMethodWord], entries: list[Entry], unihan: dict[str, str]
) -> dict[str, str]:
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for char, listed in unihan.items():
        for reading in listed.split():
            uses[char][reading[0]] += 1 + ("E" in reading)
    for word in words:
        if len(word.spelling) == 1 and has_hanja(word.spelling) and is_hangul(word.form):
            uses[word.spelling][word.form] += 1
    # Past the first syllable, a character has its basic sound.
    pairs = [word[:2] for word in words] + [(e.form, e.spellings[0]) for e in entries] * 20
    for form, spelling in pairs:
        for syllable, char in zip(form[1:], spelling[1:], strict=False):
            if char in uses and syllable in uses[char]:
                uses[char][syllable] += 1
    return {char: _basic_first(counts) for char, counts in uses.items()}


def _basic_first(counts: Counter[str]) -> str:
    for reading in list(counts):
        # 율 is 률 after a vowel, so its uses count for 률.
        if reading in "렬률" and initial_sound(reading) in counts:
            counts[reading] += counts[initial_sound(reading)]
    return "".join(reading for reading, _ in counts.most_common())


def _variants(readings: dict[str, str], unihan: dict[str, dict[str, str]]) -> dict[str, str]:
    variants: dict[str, str] = {}
    for field in _VARIANT_FIELDS:
        for char, listed in unihan[field].items():
            if char not in readings or _is_standard(char):
                continue
            for code in re.findall(r"U\+(\w+)", listed):
                other = chr(int(code, 16))
                if _is_standard(other) and set(readings[char]) & set(readings.get(other, "")):
                    variants.setdefault(char, unify(other))
    for pair in _OTHER_SHAPES.split():
        other, standard = sorted(pair, key=_is_standard)
        variants[other] = standard
    return variants


def _is_standard(char: str) -> bool:
    """In KS X 1001, the 4,888 Hanja of Korean fonts and keyboards."""
    return bool(char.encode("euc_kr", "ignore"))


def _short_definition(definition: str) -> str:
    senses = re.sub(r"\(.*?\)", "", definition).split(";")
    kept = [sense.strip() for sense in senses if sense.strip() and "radical" not in sense]
    return "; ".join(kept[:2])
