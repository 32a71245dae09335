"""The installed copy of 한국어기초사전: one SQLite file in the user's cache folder."""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_cache_path

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.core.settings import check_format
from spacy_kojamo.sinko.characters import Characters

FORMAT = 1
SOURCE = "한국어기초사전, 국립국어원 (CC BY-SA)"

_SCHEMA = f"""
PRAGMA user_version = {FORMAT};
CREATE TABLE meanings (
    form TEXT NOT NULL,
    spelling TEXT NOT NULL,
    headword TEXT NOT NULL,
    part_of_speech TEXT NOT NULL,
    number INTEGER NOT NULL,
    definition TEXT NOT NULL,
    contexts BLOB NOT NULL
);
CREATE INDEX by_word ON meanings (form, spelling);
"""


class Meaning(NamedTuple):
    form: str  # the stem: 시작 for 시작하다
    spelling: str  # "" if the word is not Sino-Korean
    headword: str
    part_of_speech: str
    number: int  # its place in its entry, from 1
    definition: str
    contexts: bytes  # see contexts.py; empty where the word has no other meaning

    @property
    def ending(self) -> str:
        """What the headword adds to the stem, such as 하다."""
        return self.headword.replace("-", "").replace(" ", "")[len(self.form) :]


def dictionary_path() -> Path:
    return Path(os.environ.get("KOJAMO_CACHE") or user_cache_path("kojamo")) / "krdict.sqlite3"


class Dictionary:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connections: dict[int, sqlite3.Connection] = {}
        [(version,)] = self._query("PRAGMA user_version")
        self._query("SELECT * FROM meanings LIMIT 1")
        check_format(version, FORMAT, str(path))

    @classmethod
    def installed(cls) -> "Dictionary | None":
        path = dictionary_path()
        return cls(path) if path.exists() else None

    def meanings(self, form: str, spelling: str, characters: Characters) -> list[Meaning]:
        """The model that indexed the file may have preferred other shapes than `characters`."""
        rows = self._query("SELECT * FROM meanings WHERE form = ? ORDER BY rowid", form)
        return [m for m in map(Meaning._make, rows) if characters.standard(m.spelling) == spelling]

    def _query(self, query: str, *values: str) -> list[Any]:
        try:
            # A connection must not cross a fork.
            if (connection := self._connections.get(os.getpid())) is None:
                address = f"{self.path.resolve().as_uri()}?immutable=1&mode=ro"
                connection = sqlite3.connect(address, uri=True, check_same_thread=False)
                self._connections[os.getpid()] = connection
            return connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise KojamoError(
                f"the dictionary {self.path} is damaged ({error}): run `kojamo download` again"
            ) from error


def write_dictionary(path: Path, meanings: Iterable[Meaning]) -> None:
    try:
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.executescript("PRAGMA journal_mode = MEMORY;" + _SCHEMA)
            connection.executemany("INSERT INTO meanings VALUES (?, ?, ?, ?, ?, ?, ?)", meanings)
    except sqlite3.Error as error:
        raise KojamoError(f"cannot write the dictionary in {path.parent}: {error}") from error
