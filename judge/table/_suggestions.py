"""Trigger words for a Tunesmith who has no hit-list."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from judge.ruling._ledger import Ledger
from judge.table._family import is_rude
from lyric_corpus._catalogue import Listing, listings
from lyric_corpus._song import TAUGHT, Song
from lyric_corpus._songbook import Songbook
from lyric_corpus._titles import by_names
from lyric_corpus._words import split_words, word_keys

_NOTHING_USED = Ledger()
_HOUSEHOLD_RANK = 150  # songs up to about here are offered alike, and later ones ever more seldom
_MOST_SONGS_PER_WORD = 12  # bounds the time where song after song has nothing to offer
_OPENING_WORDS = 25
_LEAST_STEM = 3
# Not rude, and so never masked, but no song to recommend to a child.
_GROWN_UP = re.compile(r"\b(?:sex(?:y|ual\w*|ing?)?|naked|cocaine|heroin|suicid\w+)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Suggestion:
    word: str
    hint: str = ""  # the song to prove it with


def suggestions(
    songbook: Songbook,
    rng: random.Random,
    count: int = 5,
    *,
    family: bool = True,
    used: Ledger = _NOTHING_USED,
) -> list[Suggestion]:
    """Different words from different songs. Words without a hint make up for what the songbook lacks."""
    count = max(0, count)
    offered: dict[str, Suggestion] = {}
    taken = used
    for listing, song in islice(_well_known_songs(songbook, rng), count * _MOST_SONGS_PER_WORD):
        hint = listing.title if listing.by_anyone else f"{listing.title}, by {listing.artist}"
        words = [word for word in _memorable_words(song, listing) if word not in offered]
        if not words or (family and not _suits_children(song, hint)) or song in taken:
            continue
        word = rng.choice(words)
        offered[word] = Suggestion(word, hint)
        taken = Ledger((*taken.used, song))
        if len(offered) == count:
            break
    spare = [word for word in _IN_MANY_SONGS if word not in offered]
    return [*offered.values(), *map(Suggestion, rng.sample(spare, min(count - len(offered), len(spare))))]


def _well_known_songs(songbook: Songbook, rng: random.Random) -> Iterator[tuple[Listing, Song]]:
    """The songbook's part of the catalogue, in a shuffle that favours the best known."""
    places = [rng.expovariate(1) * (1 + (rank / _HOUSEHOLD_RANK) ** 2) for rank in range(len(listings()))]
    with songbook._reading() as db:
        for rank in sorted(range(len(places)), key=places.__getitem__):
            listing = listings()[rank]
            for song in by_names(db, listing.title_keys):
                if song.source != TAUGHT and listing.is_by(song.artist):
                    yield listing, song
                    break


def _suits_children(song: Song, hint: str) -> bool:
    """A hint asks someone to sing the song, so its lyric has to be clean as well."""
    return not any(is_rude(text) or _GROWN_UP.search(text) for text in (hint, song.lyrics))


def _memorable_words(song: Song, listing: Listing) -> list[str]:
    """Words that the title does not give away, from the opening or from lines that come back."""
    words = split_words(song.lyrics, asides=False)
    # Half of "merry-go-round" is not a word of the song.
    halves = {place + step for place, word in enumerate(words) if word.hyphenated for step in (-1, 0)}
    concrete = [
        place
        for place, word in enumerate(words)
        if word.key in _CONCRETE_WORDS and place not in halves and not _is_name(song.lyrics, word.start)
    ]
    times_sung = Counter(words[place].key for place in concrete)
    opening = {words[place].key for place in concrete if place < _OPENING_WORDS}
    title = word_keys(" ".join([song.title, listing.title, *listing.other_names]))
    return [
        word
        for word, times in times_sung.items()
        if (times > 1 or word in opening) and not any(_are_related(word, each) for each in title)
    ]


def _is_name(lyrics: str, start: int) -> bool:
    """Capitalised in mid-line, as Penny or Rose would be."""
    line_so_far = lyrics[lyrics.rfind("\n", 0, start) + 1 : start]
    return lyrics[start].isupper() and any(letter.islower() for letter in line_so_far)


def _are_related(one: str, other: str) -> bool:
    """Star and stars, dance and dancing, sun and sunshine."""
    short, long = sorted((one, other), key=len)
    stem = short.rstrip("esy") if len(short) > _LEAST_STEM else short
    return (len(stem) >= _LEAST_STEM and stem in long) or (len(short) >= _LEAST_STEM and short in long)


# fmt: off
_IN_MANY_SONGS = (
    "angel", "baby", "bells", "dance", "door", "dream", "eyes", "fire", "fly", "friend", "gold", "happy",
    "heart", "home", "jump", "kiss", "light", "magic", "money", "moon", "morning", "mountain", "music",
    "night", "party", "rain", "river", "road", "rock", "shake", "shoes", "sky", "smile", "snow", "star",
    "street", "sugar", "summer", "sunshine", "thunder", "town", "train", "tree", "water", "wind", "world",
)
# fmt: on

# Neither counts nor a stop list can tell "umbrella" from "whatever", so the words are listed.
_CONCRETE_WORDS = frozenset(
    """
    airplane alley angel angels apple apples arms arrow ashes attic autumn avenue bag ball balloon banana
    band banjo bank barn basket bath battle beach beans bed bell bells belt bench bicycle bike bird birds
    birthday blanket blossom boat bone bones book books boots boss bottle boulevard box brain branches bread
    breakfast breath breeze brick bricks bride bridge broom brother bubble bucket bus butter butterflies
    butterfly button cab cabin cage cake camera candle candles candy cannon canyon captain car cards carpet
    cars castle cat cave ceiling chain chains chair champion cheek cheese cherry chest chicken children
    chimney chin chocolate choir church circle circus city cliff clock closet clothes cloud clouds clown
    clowns coal coast coat coffee corn corner cotton couch country cousin cow cowboy cradle cream crowd
    crown crystal cup curtain daddy dance dancer dancing darkness daughter dawn daylight desert diamond
    diamonds dice dime dinner dirt disco doctor dog dogs doll dollar dollars door doors dove dragon dream
    dreams dress driver drum drums duck dust eagle ears earth echo eggs elephant elevator engine evening
    eyes face factory family farm farmer father feather feathers feet fence fever field fields finger
    fingers fire fireworks fish flag flame flames flood floor flower flowers fog football forest fortune
    fountain fox freeway friend friends frog frost fruit game garden gasoline gate ghost ghosts giant gift
    glass glasses glitter glove gold golden grass gravity green ground guitar hair hall hammer hand hands
    harbor hat head heart heartbeat heaven heels hero heroes highway hill hills holiday home hometown honey
    hook horizon horn horse horses hotel house hunter hurricane ice island jacket jeans jet jewels journey
    juice jukebox jump jungle key keys king kingdom kiss kitchen kite knee knees ladder lake lamb lamp lane
    laughter lawn leather leaves legs lemon lemonade letter letters lightning limousine lion lips lock
    lullaby lunch machine magazine magic mail mansion map mask meadow medicine melody microphone midnight
    mile miles milk miracle mirror money monkey monster moon moonlight morning mother motor mountain
    mountains mouse mouth movie movies mud music neck neighbor neighborhood neon nest newspaper nickel
    nightmare nose ocean oceans office orange oven page pages paint palace pants paper parachute parade
    paradise park party path pavement peach pearl pearls pen pencil penny people pepper perfume phone
    photograph piano picture pictures pie pig pillow pilot pine pink pipe pirate plane planet plastic plate
    pocket pockets poet police pond pony pool porch postcard pot preacher prince princess prize pudding
    puppet puppy purple puzzle queen rabbit race radio railroad rain rainbow raindrops restaurant rhythm
    ribbon ring rings river rivers road roads robot rock rocket rocks roof room rooster rope rose roses
    rubber sail sailor salt sand satellite school screen season seat secret seed shadow shadows shark sheep
    shelf shell shelter ship ships shirt shoe shoes shop shore shoulder shoulders shower sidewalk silence
    silk silver singer sister skies skin sky sleeve sleigh smile smoke snake snow soap socks sofa soldier
    soldiers soup space spark sparks sparrow spider spoon spotlight spring stage stairs star starlight stars
    station steam steel stick stone stones storm stove stranger strangers strawberry stream street streets
    string strings submarine subway sugar suit suitcase summer summertime sun sunlight sunrise sunset
    sunshine supper sweater swing sword table tail taxi teacher tears teeth telephone television thief
    thread throne thumb thunder ticket tide tiger toast toes tongue tower town toy toys track tracks tractor
    traffic trail train treasure tree trees truck trumpet tunnel twilight umbrella uncle universe vacation
    valley velvet village violin voice volcano wagon waitress wall walls water waterfall wave waves weather
    wedding weekend whale wheel wheels whisper whistle willow wind window windows wing wings winter wire
    wizard wolf woods wool world yard yellow zoo
    """.split()  # noqa: SIM905
)
