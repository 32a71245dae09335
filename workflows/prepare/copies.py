"""Files that are used as they are published."""

from workflows.prepare.folder import Outputs
from workflows.prepare.inputs import Inputs

_PATHS = (
    "lexicon/curriculum-2017.tsv",
    "lexicon/learner-2003.tsv",
    "lexicon/hanja-grades.csv",
    "eval/WS353_korean.csv",
    "eval/word_analogy_korean.txt",
    *(f"ud/ko_gsd-ud-{split}.conllu.xz" for split in ("train", "dev", "test")),
)


def outputs(inputs: Inputs) -> Outputs:
    return {path: inputs.lines(path.partition("/")[2].removesuffix(".xz")) for path in _PATHS}
