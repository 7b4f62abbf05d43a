"""Files that are damaged at random."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.importing.files import CAT, CSV, LINE, WAYS, gather, saved, sentences, sharing_a_folder, zipped
from tests.importing.tagged_audio import AUDIO

SOUND_FILES = [*AUDIO.values(), *(way(text) for way in WAYS.values() for text in (LINE, CSV))]


@st.composite
def damaged_files(draw):
    content = bytearray(draw(st.sampled_from(SOUND_FILES)))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(content)))
        content[start : start + draw(st.sampled_from([0, 1, 1, 4, 1000]))] = draw(st.binary(max_size=4))
    return bytes(content)


@settings(sharing_a_folder, max_examples=300)
@given(damaged_files() | st.binary())
def test_any_file_gives_a_song_or_a_fault(tmp_path, content):
    songs, skips = gather(saved(tmp_path, "a", content))
    assert songs or sentences(skips)
    assert all(title and lyrics for title, _, lyrics in songs)
    assert all(sentence.isprintable() for sentence in sentences(skips))


@sharing_a_folder
@given(st.lists(st.sampled_from(SOUND_FILES), min_size=1, max_size=5), damaged_files())
def test_any_archive_gives_its_sound_members(tmp_path, sound, damaged):
    members = {"0": damaged} | {f"folder/{number}": content for number, content in enumerate(sound)}
    songs, _ = gather(saved(tmp_path, "a.zip", zipped(members)))
    assert songs[-len(sound) :] == [CAT] * len(sound)
