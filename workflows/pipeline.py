"""Save a pipeline with the detector and the vectors: python -m workflows.pipeline OUT"""

import sys
from importlib.metadata import version
from pathlib import Path

import spacy

if __name__ == "__main__":
    nlp = spacy.blank("ko", config={"nlp": {"tokenizer": {"@tokenizers": "kojamo.Tokenizer.v1"}}})
    nlp.add_pipe("sinko_detector")
    nlp.add_pipe("jamo_vectors")
    nlp.meta.update(
        name="kojamo",
        version=version("kojamo"),
        description="Korean morphemes, Sino-Korean words with their Hanja, and jamo word vectors",
        license="CC BY-SA 4.0",
    )
    output = Path(sys.argv[1])
    output.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)
    (output / "LICENSES_SOURCES").write_bytes(Path("NOTICE.md").read_bytes())
    (output.parent / "packages").mkdir(exist_ok=True)
