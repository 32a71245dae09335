import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
import spacy
from hypothesis import settings

from spacy_kojamo.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A dictionary that the developer has installed must not change any result.
_EMPTY_CACHE = tempfile.TemporaryDirectory()
os.environ["KOJAMO_CACHE"] = _EMPTY_CACHE.name
# Nor may the network, or the user's own Hugging Face cache.
os.environ |= {"HF_HUB_OFFLINE": "1", "HF_HOME": _EMPTY_CACHE.name + "/hf"}
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parent.parent


@pytest.fixture(scope="session")
def make_nlp():
    def make(**config):
        nlp = spacy.blank("ko")
        nlp.add_pipe("sinko_detector", config=config)
        return nlp

    return make


@pytest.fixture(scope="session")
def nlp(make_nlp):
    return make_nlp()


@pytest.fixture
def kojamo(capsys):
    """Run the command; give its output, or with `fails` its one line of error."""

    def run(*arguments, fails=False):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        assert bool(status) == fails, err
        if not fails:
            return out
        message = err.split("\r")[-1]  # after any progress bar
        assert message.startswith("kojamo: ") and message.count("\n") == 1, err
        return message

    return run


@pytest.fixture
def write(tmp_path):
    def write_file(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return path

    return write_file


@pytest.fixture(scope="session")
def pairs(root):
    lines = (root / "assets/parallel/conversation.ko-en.tsv").read_text("utf-8").splitlines()
    return [tuple(line.split("\t")) for line in lines[:400]]


@pytest.fixture(scope="session")
def small_model(root):
    return root / "assets/models/ko-en-small"


@pytest.fixture(scope="session")
def python():
    """Run code, or a module with its arguments, in a new process; give its output."""

    def run(*arguments, **options):
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=280, **options)
        assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-4000:]
        return done.stdout

    return run
