"""Build the pipeline ko_kojamo as a wheel: python -m workflows.pipeline OUT"""

import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from spacy.cli import package


def save_pipeline(folder: Path) -> None:
    nlp = spacy.blank("ko", config={"nlp": {"tokenizer": {"@tokenizers": "kojamo.Tokenizer.v1"}}})
    nlp.add_pipe("sinko_detector")
    nlp.add_pipe("jamo_vectors")
    nlp.meta.update(
        name="kojamo",
        version=version("kojamo"),
        description="Korean morphemes, Sino-Korean words with their Hanja, and jamo word vectors",
        license="CC BY-SA 4.0",
    )
    nlp.to_disk(folder)
    shutil.copyfile("NOTICE.md", folder / "LICENSES_SOURCES")


if __name__ == "__main__":
    with TemporaryDirectory() as work:
        save_pipeline(Path(work, "pipeline"))
        package(Path(work, "pipeline"), Path(work), create_sdist=False, silent=True)
        [source] = Path(work).glob("ko_kojamo-*")
        build = [sys.executable, "-m", "build", "--wheel", "--outdir", sys.argv[1], str(source)]
        sys.exit(subprocess.run(build).returncode)
