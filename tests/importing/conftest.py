import pytest

from lyric_corpus import read_songs
from tests.importing.files import saved


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        return [(song.title, song.artist, song.lyrics) for song in read_songs(saved(tmp_path, name, content))]

    return read
