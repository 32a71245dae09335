"""How a Doc carries its words: as a span group, whose attributes survive DocBin and processes."""

from spacy.tokens import Doc, SpanGroup

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.core.settings import check_format
from spacy_kojamo.sinko.word import Word

KEY = "sinko"
FORMAT = 1
NAME_LABEL = "NAME"


def set_words(doc: Doc, words: list[Word], reader_level: int) -> None:
    spans = [
        doc.char_span(
            w.start_char, w.end_char, w.marked_hanja or NAME_LABEL, alignment_mode="expand"
        )
        for w in words
    ]
    group = SpanGroup(doc, name=KEY, spans=spans)  # type: ignore[arg-type]
    group.attrs.update(format=FORMAT, words=words, reader_level=reader_level)
    doc.spans[KEY] = group


def get_words(doc: Doc) -> list[Word]:
    if not doc.spans.get(KEY):
        return []
    attrs = doc.spans[KEY].attrs
    if "words" not in attrs:
        raise KojamoError("Doc.from_docs and Doc.from_json keep only the spans: run nlp(doc) again")
    check_format(attrs["format"], FORMAT, "the saved Doc")
    return [row if isinstance(row, Word) else Word.from_row(row) for row in attrs["words"]]


Doc.set_extension(KEY, getter=get_words, force=True)
