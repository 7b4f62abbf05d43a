"""The songs that English-speaking tables know, best known first. It holds names, and no lyrics."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

from lyric_corpus._names import is_short_for, same_artist, title_key, titles_and_artists
from lyric_corpus._song import Song

TRADITIONAL = "Traditional"  # the artist of a song that is nobody's


@dataclass(frozen=True)
class Listing:
    """A song to look for. Outside the catalogue it has no rank, and perhaps no artist."""

    title: str
    artist: str = ""
    year: int | None = None
    other_names: tuple[str, ...] = ()
    rank: int | None = None

    @property
    def title_keys(self) -> set[str]:
        return {title_key(name) for name in (self.title, *self.other_names)}

    @property
    def by_anyone(self) -> bool:
        return self.artist in ("", TRADITIONAL)

    def is_by(self, artist: str) -> bool:
        """Whether a song of this title, credited to the artist, is this one."""
        if self.artist != TRADITIONAL:
            return not self.artist or same_artist(artist, self.artist)
        # Anyone may sing the carol "Joy to the World", but Three Dog Night's is another song.
        namesakes = (each for key in self.title_keys for each in by_title_key().get(key, []))
        return not any(same_artist(each.artist, artist) for each in namesakes if not each.by_anyone)

    def naming(self, song: Song) -> Song:
        """The song that was found for it, under the catalogue's names if it is listed there."""
        if self.rank is None:
            return song
        return replace(song, title=self.title, artist=self.artist, year=self.year)


def catalogue() -> list[Song]:
    """The built-in catalogue, best known first. Its songs have no lyrics."""
    return [Song(each.title, each.artist, year=each.year) for each in listings()]


@cache
def listings() -> tuple[Listing, ...]:
    _header, *lines = (files("lyric_corpus") / "catalogue.tsv").read_text("utf-8").splitlines()
    return tuple(_listing(rank, *line.split("\t")) for rank, line in enumerate(lines))


@cache
def by_title_key() -> dict[str, list[Listing]]:
    listed = defaultdict(list)
    for listing in listings():
        for key in listing.title_keys:
            listed[key].append(listing)
    return dict(listed)


def listed_as(title: str, artist: str = "") -> Listing | None:
    """The best-known song that goes by this name, and is the artist's if one is given."""
    namesakes = by_title_key().get(title_key(title), [])
    return next((each for each in namesakes if not artist or same_artist(each.artist, artist)), None)


def listed_loosely(text: str) -> Listing | None:
    """The song that is meant by a title, or by a title and an artist as people type them."""
    return listed_as(text) or next(
        (
            listing
            for title, artist in titles_and_artists(text)
            for listing in by_title_key().get(title_key(title), [])
            if is_short_for(artist, listing.artist)
        ),
        None,
    )


def obscurity(title: str, artist: str) -> int:
    """Sorts the catalogue's songs first, then their covers and namesakes, then the rest."""
    for tier, listing in enumerate((listed_as(title, artist), listed_as(title))):
        if listing and listing.rank is not None:
            return tier * len(listings()) + listing.rank
    return 2 * len(listings())


def _listing(rank: int, title: str, artist: str, year: str = "", other_names: str = "") -> Listing:
    names = tuple(filter(None, map(str.strip, other_names.split(";"))))
    return Listing(title, artist, int(year) if year else None, names, rank)
