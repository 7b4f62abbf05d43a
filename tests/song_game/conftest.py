import pytest

from judge.ruling._ledger import Ledger
from judge.ruling._wanted import Wanted
from tests.fake_whisper import SUNG, hear


@pytest.fixture(scope="package")
def rule(book):
    """The real ruling, on what a faked Whisper wrote."""

    def rule(text, *words, all_of_them=False, used=(), manner=SUNG, **settings):
        evidence = hear(book, text, manner=manner)
        return Wanted(words, all_of_them).rule(evidence, Ledger(tuple(used)), **settings)

    return rule
