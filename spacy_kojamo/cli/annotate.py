"""`kojamo annotate`"""

import os
import sys
from argparse import Namespace, _SubParsersAction
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from spacy_kojamo.core.errors import KojamoError, unreadable

FORMATS = ("text", "html", "mixed", "jsonl", "csv", "anki")


def add_commands(commands: _SubParsersAction) -> None:
    parser = commands.add_parser("annotate", help="gloss the hard Sino-Korean words of a text")
    add = parser.add_argument
    add(
        "files",
        nargs="*",
        type=Path,
        metavar="FILE",
        help="text, .docx or .hwpx; - or none for stdin",
    )
    add("--format", choices=FORMATS, help="default: by the ending of OUT, else text")
    add(
        "--level", type=int, metavar="N", help="the reader's level, 0 to 7 (default 4; 0 for mixed)"
    )
    add("-o", "--output", type=Path, metavar="OUT", help="write to this file")
    add("--known-words", type=Path, metavar="FILE", help="words that are never hard")
    add("--user-lexicon", type=Path, metavar="FILE", help="your own words, with their Hanja")
    add("--model", type=Path, metavar="FILE", help="a model from `kojamo sinko train`")
    add("--english", action="store_true", help="text: gloss in English")
    add("--brackets", action="store_true", help="mixed: write 국민(國民), not 國民")
    add("--title", help="html: the heading of the page")
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    from spacy_kojamo.files.output import check_output, replacing
    from spacy_kojamo.files.text import STDIN

    options.files = options.files or [STDIN]
    ending = options.output.suffix[1:].lower() if options.output else None
    options.format = options.format or (ending if ending in FORMATS else "text")
    for option, owner in (("english", "text"), ("brackets", "mixed"), ("title", "html")):
        if getattr(options, option) and options.format != owner:
            raise KojamoError(f"--{option} goes with --format {owner}")
    for path in set(options.files) - {STDIN}:
        try:
            path.stat()
        except OSError as error:
            raise unreadable(str(path), error) from error
    if options.output is None:
        # Nothing is printed until the input has proved readable.
        pieces = _render(options)
        sys.stdout.writelines(chain(list(islice(pieces, 2)), pieces))
        return
    if ending in ("docx", "hwpx", "hwp", "xlsx", "pdf"):
        raise KojamoError(f"cannot write a .{ending} file: the formats are {', '.join(FORMATS)}")
    settings = (options.known_words, options.user_lexicon, options.model)
    check_output(options.output, [*options.files, *filter(None, settings)])
    with replacing(options.output) as path, path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(_render(options))


def _render(options: Namespace) -> Iterator[str]:
    from spacy_kojamo.files.text import STDIN
    from spacy_kojamo.reader import anki, csv, html, jsonl, mixed, text
    from spacy_kojamo.reader.passages import from_files
    from spacy_kojamo.sinko.detector import Detector

    default_level = 0 if options.format == "mixed" else 4
    level = default_level if options.level is None else options.level
    detector = Detector.load(level, options.known_words, options.user_lexicon, options.model)
    passages = from_files(options.files, detector)
    match options.format:
        case "text":
            colour = not options.output and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
            return text.render(passages, colour=colour, english=options.english)
        case "html":
            several = len(options.files) > 1
            name = "kojamo" if several or options.files == [STDIN] else options.files[0].stem
            return html.render(passages, title=options.title or name, headings=several)
        case "mixed":
            return mixed.render(passages, brackets=options.brackets, hard_only=True)
    return {"jsonl": jsonl, "csv": csv, "anki": anki}[options.format].render(passages)
