"""People's names that show by their shape and the title after them: 김민수 씨, 박 교수."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy_kojamo.tokenizer.analyser import Morph

SURNAMES = frozenset(
    "김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차주우구민나진지엄채원"
    "천방공현함변염여추도소석선설마길연위표명기반왕금옥육인맹제모탁국어은편용"
)
SURNAME_HANJA = frozenset(
    "金李朴崔鄭姜趙尹張林韓吳徐申權黃安宋柳全洪高文梁孫裵白許劉南沈盧河郭成車朱禹具閔陳嚴蔡元曺曹王楊"
)
TITLES = frozenset(
    "씨 님 군 양 옹 여사 선생 선생님 교수 박사 기자 특파원 의원 장관 차관 총리 대통령 "
    "부장 차장 과장 팀장 대리 실장 국장 원장 총장 교장 위원장 위원 시장 지사 감독 선수 작가 화백 "
    "변호사 검사 판사 장군 목사 대표 회장 사장 연구원 후보 할머니 할아버지".split()
)
_NAME_TAGS = ("NNP", "NNG")


class Name(NamedTuple):
    morphemes: int
    titled: bool


def possible_name(morphs: Sequence[Morph], i: int) -> Name | None:
    """The morphemes from `i` on, which starts with a surname, if they are shaped like a name."""
    form, tag, _, end = morphs[i]
    rest, rest_tag, rest_start, rest_end = morphs[i + 1]
    if len(form) == 1 and rest == "씨" and rest_tag in ("NNB", "XSN"):
        return Name(1, True)
    if tag not in _NAME_TAGS or len(form) > 3:
        return None
    if rest in TITLES:
        return Name(1, True) if tag == "NNP" or len(form) == 3 else None
    # Kiwi may split a name that it does not know: 김 + 지원, 이상 + 민.
    if rest_start != end or len(form + rest) != 3 or rest_tag not in _NAME_TAGS:
        return None
    if "NNP" not in (tag, rest_tag):
        return None
    after = morphs[i + 2] if i + 2 < len(morphs) else ("", "", 0, 0)
    if after[0] in TITLES:
        return Name(2, True)
    return None if after[1] in _NAME_TAGS and after[2] == rest_end else Name(2, False)
