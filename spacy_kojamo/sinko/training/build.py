"""Rebuild the built-in model from a data folder. docs/training.md explains the method."""

import gc
import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from zlib import crc32

import numpy as np

from spacy_kojamo.core.hanja import unify
from spacy_kojamo.files.output import replacing
from spacy_kojamo.sinko.choice import Chooser
from spacy_kojamo.sinko.context import WordVectors
from spacy_kojamo.sinko.definitions.contexts import ExampleReader
from spacy_kojamo.sinko.definitions.install import to_meanings
from spacy_kojamo.sinko.detector import Detector
from spacy_kojamo.sinko.lexicon import Lexicon
from spacy_kojamo.sinko.model import Model
from spacy_kojamo.sinko.names import SURNAME_HANJA
from spacy_kojamo.sinko.profile import Profile
from spacy_kojamo.sinko.training import sense_vectors, sources
from spacy_kojamo.sinko.training.calibration import calibrate
from spacy_kojamo.sinko.training.data_folder import DataFolder
from spacy_kojamo.sinko.training.difficulty import Difficulty, fit_difficulty
from spacy_kojamo.sinko.training.examples import Examples
from spacy_kojamo.sinko.training.groundwork import Groundwork, lay_groundwork
from spacy_kojamo.sinko.training.inventory import Facts, give_levels
from spacy_kojamo.sinko.training.meaning_fit import fit_meaning_network
from spacy_kojamo.sinko.training.reshaping import keeping
from spacy_kojamo.sinko.training.senses import fit_senses, sense_hints
from spacy_kojamo.sinko.training.tagging import Tagged, tag_corpus
from spacy_kojamo.sinko.training.word_vectors import TrainedVectors, train_word_vectors

log = logging.getLogger(__name__)

_VECTOR_EPOCHS = 5
_RAREST_SHARE = np.log(0.002)


def build_model(data: DataFolder) -> tuple[Model, dict[str, float]]:
    """The model, and the cross-validated figures of its levels.

    Kiwi's analyses and the word vectors are kept in `data.work`, so a second run skips them.
    """
    with _without_garbage_collection():
        log.info("analysing the text")
        trained = _word_vectors(data)
        ground = lay_groundwork(data, trained)
        observed = sense_vectors.form_vectors(ground.lexicon, trained)
        definitions = sense_vectors.definition_vectors(*data.definitions, trained)
        predicted = sense_vectors.predict_sense_vectors(
            ground.lexicon, ground.facts, observed, definitions, data.english
        )
        hints = sense_hints(ground, predicted, observed)

        log.info("training a first model, and tagging plain text with it")
        senses = fit_senses(ground, ground.examples, hints)
        tagged = _tag(data, ground, senses.lexicon, calibrate(ground, senses))
        sets = ground.examples | {"tagged": Examples.join([t.examples for t in tagged.values()])}

        log.info("calibrating on the held-out text")
        chooser = calibrate(ground, fit_senses(ground, sets, hints))

        log.info("training on all of it")
        for name, examples in ground.held_out_examples.items():
            sets[name] = Examples.join([sets[name], examples])
        senses = fit_senses(ground, sets, hints)
        chooser = replace(chooser, table=senses.table, sense_vectors=senses.vectors)

        log.info("learning to choose among definitions")
        # Half of the words are plenty for a few hundred weights.
        entries = [entry for entry in data.entries if crc32(entry.form[0].encode()) % 2]
        reader = ExampleReader(senses.lexicon, ground.vectors, ground.origin)
        network = fit_meaning_network(to_meanings(entries, data.characters, reader), ground.vectors)
        model = Model(
            data.characters, senses.lexicon, ground.vectors, ground.origin, chooser, network
        )

        log.info("grading the words")
        _place_by_phrase(model, ground)
        difficulty, figures = _difficulty(data, ground, senses.lexicon, tagged, observed)
        lexicon = replace(senses.lexicon, difficulty=difficulty)
        lexicon = keeping(lexicon, _worth_keeping(lexicon, ground.facts))
        return replace(model, lexicon=lexicon), figures


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """With millions of small objects alive and no cycles, it would take a third of the time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _word_vectors(data: DataFolder) -> TrainedVectors:
    marked = {
        name: gold.corpus.select(np.isin(np.arange(len(gold.rows)), gold.lines))
        for name, gold in data.gold.items()
        if name != "wiki-gloss"  # its sentences are in Wikipedia
    }
    # Wikipedia would drown everyday language, so the dictionary's sentences count several times.
    everyday = [marked["krdict"], data.definitions[1]] * 2
    corpora = [*data.texts.values(), *marked.values(), *everyday]
    digest = hashlib.sha256(b"".join(corpus.ids.tobytes() for corpus in corpora)).hexdigest()
    path = data.work / f"vectors-{digest}.npz"
    if not path.exists():
        log.info("training word vectors")
        words, predicted = train_word_vectors(corpora, _VECTOR_EPOCHS, data.processes)
        keys = np.frombuffer("\n".join(words.keys).encode(), np.uint8)
        with replacing(path) as partial, partial.open("wb") as file:
            np.savez(file, keys=keys, vectors=words.vectors, roles=words.roles, predicted=predicted)
    with np.load(path) as saved:
        names = saved["keys"].tobytes().decode().split("\n")
        return TrainedVectors(
            WordVectors(names, saved["vectors"], saved["roles"]), saved["predicted"]
        )


def _tag(
    data: DataFolder, ground: Groundwork, lexicon: Lexicon, chooser: Chooser
) -> dict[str, Tagged]:
    corpora = data.texts | {"definitions": data.definitions[1]}
    for name in ("krdict", "speeches-gloss", "statutes-gloss"):
        if name in data.gold:
            corpora[name] = data.gold[name].corpus
    most = {"wikipedia": 6_000_000, "krdict": 4_000_000}
    return {
        name: tag_corpus(
            corpus, most.get(name, 1_000_000), name == "wikipedia", ground, lexicon, chooser
        )
        for name, corpus in corpora.items()
    }


def _place_by_phrase(model: Model, ground: Groundwork) -> None:
    """Give the curriculum's levels again, now that its sample phrases can be read.

    Its homonym numbers often differ from the dictionary's: 분02 is "60분" there, and 粉 here.
    """
    placed = []
    found = Detector(model, Profile()).find(listed.phrase for listed, _ in ground.curriculum)
    for (listed, facts), words in zip(ground.curriculum, found, strict=True):
        word = next((word for word in words if word.lemma == listed.form), None)
        if word and word.lemma_hanja and not (word.uncertain and facts):
            sense = model.lexicon.find(word.lemma, word.lemma_hanja)
            facts = facts if sense is None else ground.facts[sense]
        placed.append((listed, facts))
    for facts in ground.facts:
        facts.level = None
    give_levels(placed)


def _difficulty(
    data: DataFolder,
    ground: Groundwork,
    lexicon: Lexicon,
    tagged: dict[str, Tagged],
    form_vectors: np.ndarray,
) -> Difficulty:
    counts = {name: corpus.counts for name, corpus in tagged.items()}
    # A word's own examples say nothing about how common it is.
    own = np.append(ground.examples["krdict"].senses, ground.held_out_examples["krdict"].senses)
    counts["krdict"] = (counts["krdict"] - np.bincount(own, minlength=len(lexicon.prior))).clip(0)
    rates = {name: count * 1e6 / tagged[name].size for name, count in counts.items()}
    rows = sources.read_table(data.path / "lexicon/hanja-grades.csv")
    grades = {unify(row["hanja"]): row["level"] for row in rows}
    return fit_difficulty(lexicon, ground.facts, rates, grades, form_vectors)


def _worth_keeping(lexicon: Lexicon, facts: list[Facts]) -> np.ndarray:
    def is_name(spelling: str, fact: Facts) -> bool:
        return fact.input_rank is None and 1 < len(spelling) <= 3 and spelling[0] in SURNAME_HANJA

    vouched = np.array([bool(fact.entries or fact.percent) for fact in facts])
    names = np.array([is_name(*sense) for sense in zip(lexicon.spellings, facts, strict=True)])
    seen = lexicon.support > 0
    return vouched | (lexicon.support > 1.5) | ((lexicon.prior > _RAREST_SHARE) & (seen | ~names))
