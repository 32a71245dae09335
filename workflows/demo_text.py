"""The Korean side of the project's own sentence pairs: python -m workflows.demo_text"""

from pathlib import Path

from spacy_kojamo.files.text import read_lines

if __name__ == "__main__":
    for path in sorted(Path("assets/parallel").glob("*.tsv")):
        for line in read_lines(path):
            print(line.partition("\t")[0])
