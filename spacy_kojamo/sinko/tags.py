"""What the detector needs to know about Kiwi's part-of-speech tags."""

COMMON, PROPER, BOUND, PREFIX, SUFFIX, MODIFIER, ADVERB, PREDICATE, NUMERAL = range(9)

# Tags whose morphemes may be Sino-Korean, by class.
CLASSES = {
    "NNG": COMMON,
    "XR": COMMON,
    "NNP": PROPER,
    "NNB": BOUND,
    "XPN": PREFIX,
    "XSN": SUFFIX,
    "MM": MODIFIER,
    "NP": MODIFIER,
    "MAG": ADVERB,
    "MAJ": ADVERB,
    "IC": ADVERB,
    "NR": NUMERAL,
    **{base + kind: PREDICATE for base in ("VV", "VA") for kind in ("", "-I", "-R")},
}
NOMINAL = frozenset(("NNG", "XR", "NNP", "NNB", "XPN", "XSN", "MM", "NP", "NR"))
_CONTENT = frozenset((COMMON, PROPER, ADVERB, PREDICATE))
VERB_SUFFIXES = ("XSV", "XSA")


def context_key(form: str, tag: str) -> str:
    """The name of a morpheme as a neighbour. Tags that Kiwi often confuses share one."""
    if tag in ("SN", "SL", "SH"):
        return f"/{tag}"
    if CLASSES.get(tag) == PREDICATE:
        return f"{form}/V"
    return form if CLASSES.get(tag) == COMMON else f"{form}/{tag[0] if tag[0] in 'EJ' else tag}"


def is_content(tag: str) -> bool:
    return CLASSES.get(tag) in _CONTENT or tag == "SL"
