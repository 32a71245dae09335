"""`kojamo lookup` and `kojamo download`"""

from argparse import Namespace, _SubParsersAction
from collections.abc import Iterator
from typing import TYPE_CHECKING

from spacy_kojamo.core.errors import KojamoError

if TYPE_CHECKING:
    from spacy_kojamo.sinko.lookup import Homograph


def add_commands(commands: _SubParsersAction) -> None:
    parser = commands.add_parser("lookup", help="show a word's homographs and word family")
    parser.add_argument("word", metavar="WORD", help="in Hangul or Hanja")
    parser.set_defaults(run=lookup)

    parser = commands.add_parser("download", help="install the full dictionary, 한국어기초사전")
    parser.add_argument(
        "--from", dest="source", metavar="PATH_OR_URL", help="a copy of the archive"
    )
    parser.set_defaults(run=download)


def download(options: Namespace) -> None:
    from spacy_kojamo.sinko.definitions.dictionary import SOURCE
    from spacy_kojamo.sinko.definitions.install import install_dictionary

    print(f"installed {SOURCE} in {install_dictionary(options.source)}")


def lookup(options: Namespace) -> None:
    from spacy_kojamo.sinko.lookup import look_up

    found = look_up(options.word)
    if not found:
        raise KojamoError(f"{options.word} is not a Sino-Korean word that kojamo knows")
    print("\n\n".join("\n".join(_lines(homograph)) for homograph in found))
    if sources := sorted({h.definition_source for h in found if h.definition_source}):
        print("\nDefinitions:", "; ".join(sources))


def _lines(word: "Homograph") -> Iterator[str]:
    share = f"{word.share:.0%} of uses" if word.share >= 0.005 else "rare"
    level = f"level {word.level}, " if word.level else ""
    yield f"{word.word} {word.hanja or '(not Sino-Korean)'}  [{level}{share}]"
    for number, definition in enumerate(word.definitions, 1):
        yield f"  {number}. {definition}" if len(word.definitions) > 1 else f"  {definition}"
    if word.english:
        yield f"  {word.english}" + (f"  (easier: {word.easier})" if word.easier else "")
    for character in word.characters:
        family = ", ".join(f"{form}({hanja})" for form, hanja in word.families[character.hanja])
        english = f" ({character.english})" if character.english else ""
        yield f"  {character}{english}  {family}".rstrip()
