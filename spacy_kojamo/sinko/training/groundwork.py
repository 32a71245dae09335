"""The first half of training: the lexicon, the segmenter, and every labelled example."""

import logging
from collections import Counter
from dataclasses import dataclass, replace
from zlib import crc32

import numpy as np

from spacy_kojamo.sinko import context, tags
from spacy_kojamo.sinko.context import WordVectors
from spacy_kojamo.sinko.gold import GoldRow
from spacy_kojamo.sinko.lexicon import Lexicon
from spacy_kojamo.sinko.origin import Origin
from spacy_kojamo.sinko.training import sources
from spacy_kojamo.sinko.training.character_table import interchangeable
from spacy_kojamo.sinko.training.data_folder import DataFolder, GoldSet
from spacy_kojamo.sinko.training.examples import Examples, Labeller
from spacy_kojamo.sinko.training.gold_files import example_rows, phrase_rows, read_gold
from spacy_kojamo.sinko.training.inventory import (
    Facts,
    Inventory,
    Placed,
    attested_pairs,
    count_forms,
    noted_shares,
)
from spacy_kojamo.sinko.training.origin_fit import fit_origin
from spacy_kojamo.sinko.training.word_vectors import TrainedVectors
from spacy_kojamo.sinko.units import Segmenter
from spacy_kojamo.sinko.written import HanjaReader

log = logging.getLogger(__name__)

# Sets in which every Sino-Korean word is marked and senses have their natural frequencies.
RUNNING = ("speeches-full", "present-day")
# The dictionary's examples. "krdict-rest" has those that the two files leave out.
DICTIONARY = ("krdict", "krdict-native", "krdict-rest")
# The share of each set that is first held out, to learn how far each signal can be trusted.
_HELD_OUT = {
    "speeches-full": 0.5,
    "present-day": 0.5,
    "krdict": 0.1,
    "krdict-native": 0.15,
    "krdict-rest": 0.1,
    "speeches-gloss": 0.25,
    "wiki-gloss": 0.04,
    "magazines": 0.02,
}
_OLD = ("speeches-full", "speeches-gloss", "statutes-bracket", "magazines", "bible")
_NOT_TODAYS_USE = ("krdict", "magazines", "bible")
_SHIPPED_VECTORS = 50_000


@dataclass
class Groundwork:
    lexicon: Lexicon
    facts: list[Facts]
    vectors: WordVectors
    origin: Origin
    segmenter: Segmenter
    labellers: dict[str, Labeller]
    examples: dict[str, Examples]
    held_out: dict[str, GoldSet]
    held_out_examples: dict[str, Examples]
    curriculum: list[Placed]


def lay_groundwork(data: DataFolder, trained: TrainedVectors) -> Groundwork:
    words = trained.words
    vectors = WordVectors(
        words.keys[:_SHIPPED_VECTORS], words.vectors[:_SHIPPED_VECTORS], words.roles
    )
    corpora = [*data.texts.values(), *(gold.corpus for gold in data.gold.values())]
    uses = count_forms(corpora)

    log.info("collecting spellings")
    inventory, curriculum, kept, held_out = _collect(data, uses)
    lexicon, facts = inventory.lexicon(uses)

    log.info("telling names and loanwords from Sino-Korean words")
    origin = fit_origin(inventory, corpora, data.gold["krdict"].corpus, vectors)

    log.info("labelling examples")
    labeller = Labeller(lexicon, Segmenter(lexicon, vectors, origin), inventory.canonical)
    # Old texts write 원 as 圓 and 생각 as 生覺, which nobody does today.
    share, _ = noted_shares(lexicon, facts)
    outdated = (share[lexicon.first[lexicon.owners]] >= 0.8) & (share < 0.05)
    old_labeller = replace(labeller, ignored=frozenset(np.flatnonzero(outdated).tolist()))
    labellers = {name: old_labeller if name in _OLD else labeller for name in kept}
    examples = {name: labellers[name].examples(*gold) for name, gold in kept.items()}
    examples["definitions"] = _definition_examples(data, facts, vectors)
    held_examples = {name: labellers[name].examples(*gold) for name, gold in held_out.items()}
    return Groundwork(
        lexicon,
        facts,
        vectors,
        origin,
        labeller.segmenter,
        labellers,
        examples,
        held_out,
        held_examples,
        curriculum,
    )


def _collect(
    data: DataFolder, uses: Counter[str]
) -> tuple[Inventory, list[Placed], dict[str, GoldSet], dict[str, GoldSet]]:
    """All spellings, the curriculum's words, and the sets to train on and to hold out."""
    notes = sources.read_sense_notes()
    kept, held_out = _split(data.gold)
    written: Counter[tuple[str, str]] = Counter()
    today: Counter[tuple[str, str]] = Counter()
    for name, gold in kept.items():
        for (form, spelling), count in attested_pairs(*gold).items():
            written[form, data.characters.standard(spelling)] += count
            # A lone syllable is often a piece of a name, which says nothing of the word.
            if name not in _NOT_TODAYS_USE and len(form) > 1:
                today[form, data.characters.standard(spelling)] += count
    for form, spelling, percent, _ in notes:
        today[form, data.characters.standard(spelling)] += round(percent / 10)
    inventory = Inventory(data.characters, interchangeable(data.unihan_fields))
    inventory.add_dictionary(data.entries, today)
    curriculum = inventory.add_curriculum(
        sources.read_curriculum(data.path / "lexicon/curriculum-2017.tsv")
    )
    inventory.add_notes(notes)
    inventory.add_input_method(data.input_method)
    inventory.add_learner_list(sources.read_learner_list(data.path / "lexicon/learner-2003.tsv"))

    # Our own texts are in mixed script, and the lexicon so far is enough to read them.
    reader = HanjaReader(inventory.lexicon(uses)[0], data.characters)
    paths = sorted((sources.OWN_DATA / "texts").glob("*.txt"))
    rows = [row for path in paths for row in read_gold(path, reader, complete=True)]
    own = {"present-day": data.gold_set(rows), "phrases": data.gold_set(list(phrase_rows(notes)))}
    marked = {row.text for name in data.gold.keys() & DICTIONARY for row in data.gold[name].rows}
    rivalled = (e for e in data.entries if len(inventory.senses.get(e.stem()[0], ())) > 1)
    own["krdict-rest"] = data.gold_set([r for r in example_rows(rivalled) if r.text not in marked])
    own_kept, own_held_out = _split(own)
    kept, held_out = kept | own_kept, held_out | own_held_out
    written += attested_pairs(*kept["present-day"])
    inventory.add_attested(written, uses)
    return inventory, curriculum, kept, held_out


def _split(sets: dict[str, GoldSet]) -> tuple[dict[str, GoldSet], dict[str, GoldSet]]:
    kept, held_out = {}, {}
    for name, gold in sets.items():
        held = {i for i in gold.lines if _is_held_out(name, gold.rows[i])}
        kept[name] = gold._replace(lines=[i for i in gold.lines if i not in held])
        if held:
            held_out[name] = gold._replace(lines=sorted(held))
    return kept, held_out


def _is_held_out(name: str, row: GoldRow) -> bool:
    # A dictionary's "document" is all examples of one sense, so it is split by sentence.
    key = row.text if name in DICTIONARY else row.doc
    return crc32(key.encode()) % 1000 < 1000 * _HELD_OUT.get(name, 0)


def _definition_examples(data: DataFolder, facts: list[Facts], vectors: WordVectors) -> Examples:
    """Each definition as a bag of words that stands around its sense."""
    texts, corpus = data.definitions
    lines = {text: line for line, text in enumerate(texts)}
    pairs = [
        (sense, lines[meaning.definition])
        for sense, fact in enumerate(facts)
        for entry in fact.entries
        for meaning in entry.meanings
    ]
    width = 2 * context.WINDOW
    features = np.zeros((len(pairs), context.FEATURES), np.uint32)
    rows = np.zeros((len(pairs), context.NEAR + width), np.int32)
    keys = [
        tags.context_key(form, tag) if tags.is_content(tag) else "" for form, tag in corpus.types
    ]
    for i, (_, line) in enumerate(pairs):
        words = [
            keys[t] for t in corpus.ids[corpus.bounds[line] : corpus.bounds[line + 1]] if keys[t]
        ]
        if words := words[-width:]:
            features[i, -len(words) :] = [context.hash_key(word) for word in words]
            rows[i, -len(words) :] = [vectors.rows.get(word, 0) for word in words]
    senses = np.array([sense for sense, _ in pairs], np.int64)
    return Examples(senses, np.full(len(pairs), -1), features, rows, np.arange(len(pairs)))
