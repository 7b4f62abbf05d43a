"""A real party and its server, in this process, which a test can walk to any point of a game."""

import json
import queue
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from websockets.sync.client import connect

from judge.audio._chunks import SAMPLE_RATE
from judge.audio._playback import Playback
from judge.audio._takes import Take
from judge.games._house_rules import HouseRules
from judge.games._sides import parse_sides
from judge.games.chips._moves import SEATS, Hear, Timers
from judge.games.chips._said import Said, Spoken
from judge.games.songs import _moves as moves
from judge.games.songs._attempts import attempt_id
from judge.ruling._ruling import Lyric, Ruling
from judge.table._new_game import new_game
from judge.table._party import Options, Party
from judge.table._saved_game import SavedGame
from judge.table._settings import Settings
from judge.web._server import Server
from lyric_corpus import Songbook, read_songs
from tests.players import until
from tests.sounds import SONGS, save, scene, sound

PATIENCE_S = 60
# No clock runs out under a slow test, and the test says what was rolled.
UNHURRIED = HouseRules(clock_seconds=60, question_seconds=60, real_dice=True)
SLOW_TIMERS = Timers(least_spin_seconds=90, most_spin_seconds=120, steal_seconds=60)
MOON, PANCAKES, TRAIN, WHALE = read_songs(SONGS)


def accepted(song=MOON):
    """The song's first line, with its second word as the trigger."""
    line = song.lyrics.splitlines()[0]
    words = line.split()
    lyric = Lyric(line, (0, len(" ".join(words[:5]))), (len(words[0]) + 1, len(" ".join(words[:2]))))
    explanation = f"That counts! You sang “{words[1]}” in “{song.title}”."
    return Ruling(ruling="accept", reason="ok", explanation=explanation, heard=line, song=song, lyric=lyric)


def rejected(song=TRAIN):
    ruling = replace(
        accepted(song), ruling="reject", reason="no_trigger", explanation="I didn't hear “moon”."
    )
    return replace(ruling, lyric=Lyric(ruling.heard))


def unknown(words="Seven hungry tigers drove my car around the moon"):
    explanation = "I don't know that song. Is it a real one?"
    return Ruling(ruling="ask", reason="unknown_song", explanation=explanation, heard=words, default="accept")


class Host:
    """It listens to a quiet room, and is handed its rulings. Tests of hearing start `judge play`."""

    def __init__(self, ears, folder):
        self._ears, self._quiet = ears, save(folder / "quiet.wav", scene(0.1))
        self._running = ExitStack()
        Settings(rules=UNHURRIED, timers=SLOW_TIMERS, sound=False).save()
        self.start()

    def start(self, port=0):
        self.songbook = self._running.enter_context(Songbook())
        self.party = Party(Playback(self._quiet), self.songbook, Settings.load(), Options(seed=1), self._ears)
        self.server = Server(self.party, port, first_model="base")
        self.url, self.port = self.server.url, int(self.server.url.rpartition(":")[2])
        self._running.enter_context(self.party)
        self._running.enter_context(self.server)
        until(lambda: self.party.source.ended_s)

    def stop(self):
        self._running.close()
        assert self.party.failure is None

    @property
    def game(self):
        return self.party.game

    def begin(self, sides="Ann,Bo,Cy", **setup):
        """The first side is the Tunesmith. `setup` can give the game its own board or deck."""
        game = new_game(parse_sides(sides), self.party.settings.rules, seed=1, cards=False)
        return self._begin(replace(game, **setup))

    def begin_chips(self, deck, sides="Reds=Ann+Bo,Blues=Cy+Di,Greens"):
        """The first team's first member gives the clues, and the last team may steal."""
        settings, teams = self.party.settings, parse_sides(sides, SEATS)
        return self._begin(
            new_game(teams, settings.rules, "chips", seed=1, timers=settings.timers, deck=deck)
        )

    def _begin(self, setup):
        before = self.party.live
        self.party.resume(SavedGame.create(setup))
        until(lambda: self.party.live is not before and not self.party.is_changing_games)
        return self

    def do(self, *moves):
        refusals = queue.SimpleQueue()
        for move in moves:
            self.party.live.tap(move, reply=refusals.put)
            assert refusals.get(timeout=PATIENCE_S) == ""
        return self

    def call(self, word="moon"):
        return self.do(moves.Call(word))

    def sing(self, ruling=None, **voice):
        live, contest = self.party.live, self.game.contest
        until(lambda: live.now_s() > contest.starts_s)
        ruling = replace(ruling or accepted(), onset_s=live.now_s())
        take = Take(round(ruling.onset_s * SAMPLE_RATE), sound("in_time"))
        live.table.takes.keep(attempt_id(ruling), take)
        return self.do(moves.Sing(ruling, contest.wanted, **voice))

    def say(self, text, by_giver="no", sureness="yes"):
        """In the chip game, by its real word rules."""
        live, turn = self.party.live, self.game.turn
        until(lambda: live.now_s() > turn.clock.opens_s)
        now_s = live.now_s()
        said = Said.of(
            [Spoken(word, now_s, now_s) for word in text.split()], by_giver, turn.item, turn.category
        )
        said = replace(said, guesses=tuple(replace(each, sureness=sureness) for each in said.guesses))
        self.do(Hear((said,), turn.item.prompt))
        for attempt in {each.id for each in self.game.played.attempts} - {each.id for each in turn.attempts}:
            live.table.takes.keep(attempt, Take(round(now_s * SAMPLE_RATE), sound("in_time")))
        return self

    def score(self, side, total=5, ruling=None):
        return self.call().sing(ruling).do(moves.Name(side), moves.Roll(total))

    def open_phones(self):
        """The QR code's link, by way of loopback."""
        with socket_to(f"{self.url}/socket") as table:
            assert table.send("phones", yes=True)["ok"]
        return f"http://127.0.0.1:{self.server.phones.seats.port}/{self.server.phones.seats.code}"


class Client:
    """A page's socket, without the page."""

    def __init__(self, socket):
        self.socket = socket
        self.state = None
        self.wait_for(lambda state: True)

    def receive(self):
        message = json.loads(self.socket.recv(PATIENCE_S))
        self.state = message if message["type"] == "state" else self.state
        return message

    def wait_for(self, holds):
        until(lambda: (self.state and holds(self.state)) or not self.receive())
        return self.state

    def send(self, kind, **fields):
        return self.send_raw(json.dumps({"type": kind, "seen": self.state["seen"], **fields}))

    def send_raw(self, frame):
        self.socket.send(frame)
        while (message := self.receive())["type"] != "reply":
            pass
        return message


@contextmanager
def socket_to(url, **options):
    with connect(url.replace("http", "ws", 1), proxy=None, max_queue=None, **options) as socket:
        yield Client(socket)
