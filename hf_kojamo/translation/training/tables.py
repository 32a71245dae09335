"""Every cell of the paper's Tables II and III, as one run that can be stopped and continued."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hf_kojamo.translation.config import MERGES
from hf_kojamo.translation.evaluation import evaluate
from hf_kojamo.translation.pairs import Source
from hf_kojamo.translation.training.corpus import gather
from hf_kojamo.translation.training.run import train, work_folder
from hf_kojamo.translation.training.settings import Settings
from hf_kojamo.translation.translator import Translator
from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.files.output import replacing

TYPO_RATE = 0.1
_ALL = "jamo+syllable+word"
_MERGED = ("jamo+syllable", "jamo+word", "syllable+word", _ALL)
_ABLATIONS: dict[str, dict[str, Any]] = {
    "no-lstm": {"lstm": "none"},
    "no-highway": {"highway": False},
    "no-lstm-no-highway": {"lstm": "none", "highway": False},
}
CELLS: dict[str, dict[str, Any]] = {
    **{level: {"levels": [level]} for level in ("jamo", "syllable", "word")},
    **{
        f"{x}-{merge}": {"levels": x.split("+"), "merge": merge}
        for x in _MERGED
        for merge in MERGES
    },
    **{k: {"levels": _ALL.split("+"), "merge": "average", **v} for k, v in _ABLATIONS.items()},
}


def run_cells(
    settings: Settings, folder: Path, cells: Sequence[str] = tuple(CELLS), *, replace: bool = False
) -> str:
    """Train and score the cells that are not done yet, and return the tables as Markdown.

    With `replace`, a cell that was run with other settings or pairs counts as not done.
    """
    if unknown := [cell for cell in cells if cell not in CELLS]:
        raise KojamoError(f"there is no cell {unknown[0]}; there are {', '.join(CELLS)}")
    pairs = gather(settings).digest()
    folder.mkdir(parents=True, exist_ok=True)
    wanted = {name: settings.model_copy(update=changes) for name, changes in CELLS.items()}
    results = {name: _result(folder / name, wanted[name], pairs, replace) for name in CELLS}
    for name in cells:
        if not results[name] and (result := _run_cell(wanted[name], folder / name, replace)):
            results[name] = result
            with replacing(folder / f"{name}.json") as path:
                path.write_text(json.dumps(result | {"pairs": pairs}, indent=2))
    with replacing(folder / "tables.md") as path:
        path.write_text(text := _markdown(results), encoding="utf-8")
    return text


def _result(cell: Path, settings: Settings, pairs: str, replace: bool) -> dict[str, Any]:
    if not (path := Path(f"{cell}.json")).exists():
        return {}
    result = json.loads(path.read_bytes())
    if (
        result["settings"] == settings.model_dump(mode="json")
        and result.get("pairs", pairs) == pairs
    ):
        return result
    if replace:
        return {}
    raise KojamoError(
        f"{path} was run with other settings or pairs: choose another output, or --replace"
    )


def _run_cell(settings: Settings, output: Path, replace: bool) -> dict[str, Any]:
    report = train(settings, output, replace=replace)
    if not report:
        return {}  # another process of the same torchrun does the scoring
    translator = Translator.from_pretrained(output)
    test = Source(str(work_folder(output) / ("dev.tsv" if settings.dev else "test.tsv")))
    return {
        "clean": evaluate(translator, test),
        "typos": evaluate(translator, test, typo_rate=TYPO_RATE),
        "pieces_per_second": report["pieces_per_second"],
        "settings": settings.model_dump(mode="json"),
    }


def _markdown(results: dict[str, dict[str, Any]]) -> str:
    def row(name: str) -> str:
        if not (result := results[name]):
            return f"| {name} | not run | | | | |"
        scores = [result[kind][m] for kind in ("clean", "typos") for m in ("bleu", "chrf")]
        cells = [name, *(f"{s:.1f}" for s in scores), f"{result['pieces_per_second'] or 0:,.0f}"]
        return f"| {' | '.join(cells)} |"

    head = [
        "| Cell | BLEU | chrF | BLEU, typos | chrF, typos | Pieces a second |",
        "|---|---|---|---|---|---|",
    ]
    second = [row(name) for name in CELLS if name not in _ABLATIONS]
    third = [row(name) for name in (f"{_ALL}-average", *_ABLATIONS)]
    return "\n".join(["Table II", "", *head, *second, "", "Table III", "", *head, *third, ""])
