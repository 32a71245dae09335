"""A book as a page in headless Chromium, beside the same text as plain paragraphs.

python benchmarks/page_speed.py data/text/wikipedia.txt.xz
"""

import argparse
import html
import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from spacy_kojamo.cli.main import main as kojamo
from spacy_kojamo.files.text import read_lines

CHARACTERS = 300_000  # 300 pages
PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def timed(page, action):
    start = time.perf_counter()
    action()
    page.evaluate(PAINTED)
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    text = ""
    for line in read_lines(parser.parse_args().text):
        if len(text := text + line) >= CHARACTERS:
            break
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        source, book, plain = (
            Path(name) / file for file in ("book.txt", "book.html", "plain.html")
        )
        source.write_text(text, encoding="utf-8")
        kojamo(["annotate", str(source), "-o", str(book)])
        paragraphs = "".join(f"<p>{html.escape(line)}</p>" for line in text.splitlines())
        plain.write_text(f'<meta charset="utf-8"><body lang="ko">{paragraphs}', encoding="utf-8")
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        peer = timed(page, lambda: page.goto(plain.as_uri()))
        steps = {
            "open": lambda: page.goto(book.as_uri()),
            "open a card": lambda: page.evaluate("document.querySelector('ruby').click()"),
            "move the slider": lambda: page.evaluate("slider.value = 2; setLevel(); setTabStops()"),
            "jump to the middle": lambda: page.evaluate("scrollTo(0, main.offsetHeight / 2)"),
        }
        print(f"{book.stat().st_size / 1e6:.1f} MB; the plain text opens in {peer:.2f} s")
        for step, action in steps.items():
            seconds = timed(page, action)
            print(f"{step}: {seconds:.2f} s, {seconds / peer:.2f} times that")


if __name__ == "__main__":
    main()
