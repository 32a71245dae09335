"""The detector beside three baselines, on the dev sets of a data folder (docs/training.md).

python benchmarks/sinko_accuracy.py data
"""

import argparse
import math
from collections import Counter, defaultdict
from pathlib import Path

from spacy_kojamo.sinko import tags
from spacy_kojamo.sinko.lexicon import NO_ENTRY
from spacy_kojamo.sinko.model import load_model
from spacy_kojamo.sinko.training import sources
from spacy_kojamo.sinko.training.data_folder import LIBHANGUL
from spacy_kojamo.sinko.training.evaluation import Evaluation, as_table
from spacy_kojamo.sinko.units import Segmenter
from spacy_kojamo.tokenizer.analyser import Analyser

PRESENT_DAY = Path(__file__).parent.parent / "assets/eval/present-day.txt"
analyse = Analyser()


def nouns(text):
    morphs = analyse(text).morphs
    return [(form, start) for form, tag, start, _ in morphs if tag in ("NNG", "NNP", "XR")]


def first_candidate(libhangul):
    first = {}
    for form, spelling, _ in sources.read_input_method(libhangul):
        if len(form) == len(spelling) > 1:
            first.setdefault(form, spelling)
    return lambda text: [(start, first[form]) for form, start in nouns(text) if form in first]


def ngrams(text):
    words = [form for form, tag, _, _ in analyse(text).morphs if tags.is_content(tag)]
    return {tuple(words[i : i + n]) for n in (1, 2, 3) for i in range(len(words) - n + 1)}


def paper_method(entries):
    """SinK-DaT: a noun with a Hanja entry is Sino-Korean, and the definition whose n-grams
    (n up to 3) best match the sentence gives its spelling. A tie goes to the first entry."""
    senses, spread = defaultdict(list), Counter()
    for entry in entries:
        form, (spelling, *_) = entry.stem()
        if spelling != form:
            grams = ngrams(" ".join(meaning.definition for meaning in entry.meanings))
            senses[form].append((entry.homonym, spelling, grams))
            spread.update(grams)

    def answer(text):
        grams = ngrams(text)

        def match(sense):
            return sum(math.log(len(entries) / spread[g]) for g in sense[2] & grams), -sense[0]

        return [(at, max(senses[form], key=match)[1]) for form, at in nouns(text) if form in senses]

    return answer


def commonest_spelling(model):
    """Our lexicon and frequencies, without context."""
    lexicon, segment = model.lexicon, Segmenter(model.lexicon, model.vectors, model.origin)
    return lambda text: [
        (start, lexicon.spellings[lexicon.commonest[piece.entry]])
        for piece, start, _ in segment(analyse(text).morphs)
        if piece.entry != NO_ENTRY
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", type=Path)
    options = parser.parse_args()
    folder, model = options.data / "hanja", load_model(options.model)
    evaluation = Evaluation(model, folder / "homographs.txt", folder / "variants.txt")
    entries = sources.read_dictionary(options.data / "lexicon/krdict-entries.tar.xz")
    baselines = {
        "libhangul's first": first_candidate(LIBHANGUL),
        "the paper's method": paper_method(entries),
        "commonest spelling": commonest_spelling(model),
    }
    for path in [*sorted((folder / "dev").glob("*.jsonl*")), PRESENT_DAY]:
        rows = evaluation.read(path, complete=True)
        figures = {
            name: evaluation.score(rows, (method(row.text) for row in rows))
            for name, method in baselines.items()
        }
        print(f"\n{path.name}\n{as_table(figures | {'kojamo': evaluation(path, complete=True)})}")


if __name__ == "__main__":
    main()
