"""Universal parts of speech and dictionary forms for Kiwi's Sejong tags."""

_UNIVERSAL = {
    "NOUN": "NNG NNB XR XSN XPN SH",
    "PROPN": "NNP",
    "PRON": "NP",
    "NUM": "NR SN W_SERIAL",
    "VERB": "VV XSV",
    "ADJ": "VA VCN XSA",
    "AUX": "VX VCP EP",
    "DET": "MM",
    "ADV": "MAG",
    "CCONJ": "MAJ JC",
    "SCONJ": "EC",
    "INTJ": "IC",
    "ADP": "JKS JKC JKG JKO JKB JKV JKQ JX",
    "PART": "EF ETN ETM XSM Z_CODA Z_SIOT",
    "PUNCT": "SF SP SS SSO SSC SE SO SB",
    "SYM": "SW W_EMOJI W_URL W_EMAIL W_MENTION W_HASHTAG",
}
UNIVERSAL = {tag: pos for pos, tags in _UNIVERSAL.items() for tag in tags.split()}
_PREDICATES = ("VV", "VA", "VX", "VCP", "VCN", "XSV", "XSA")


def plain_tag(tag: str) -> str:
    """Without Kiwi's mark for regular or irregular inflection: VA for VA-I."""
    return tag.partition("-")[0]


def dictionary_form(form: str, tag: str) -> str:
    return form + "다" if plain_tag(tag) in _PREDICATES else form
