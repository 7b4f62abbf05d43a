"""What any screen shows of a song game, in the table's words."""

from dataclasses import dataclass, replace
from urllib.parse import urlencode

from judge.games._sides import listed, pawns_of
from judge.games.songs._disputes import as_it_stands, voters
from judge.games.songs._singers import attempt_to_name
from judge.games.songs._state import (
    Attempt,
    Calling,
    ContestKind,
    Game,
    Over,
    Picking,
    Rolling,
    Singing,
    Stage,
)
from judge.games.songs._turns import next_in_rotation
from judge.ruling._ruling import Lyric, Ruling, Verdict
from judge.table._either_view import Clock, Mask, against_the_buzzer, mask_for
from judge.table._song_prompts import next_step
from lyric_corpus._song import song_name


@dataclass(frozen=True)
class SideView:
    name: str
    members: tuple[str, ...]
    pawn: int
    position: int
    is_tunesmith: bool
    may_sing: bool
    sitting_out: bool
    cards: tuple[str, ...]


@dataclass(frozen=True)
class RulingView:
    verdict: Verdict
    explanation: str
    song: str
    lyric: Lyric | None
    heard: str


@dataclass(frozen=True)
class AttemptView:
    id: int
    ruling: RulingView
    stands: bool  # as things are, or by default
    is_in_question: bool
    side: str | None
    singer: str | None  # the person, where the side may be a team
    is_by_voice: bool
    can_be_named: bool  # a name that the table gives now is for this attempt
    timing: str
    onset_s: float
    buzzer_s: float
    repeats: int | None  # the attempt that used the song


@dataclass(frozen=True)
class DisputeView:
    second_hearing: RulingView | None  # None while the judge is still listening
    named: str
    against_named: RulingView | None  # None if the named song was not found
    other_songs: tuple[str, ...]
    search_url: str
    voters: tuple[str, ...]
    ballots: dict[str, bool]


@dataclass(frozen=True)
class CardView:
    title: str
    text: str
    side: str


@dataclass(frozen=True)
class RollView:
    side: str
    dice: int


@dataclass(frozen=True)
class UsedView:
    attempt: int
    title: str
    artist: str
    side: str | None
    round: int


@dataclass(frozen=True, kw_only=True)
class View:
    phase: str
    stage: Stage
    contest: ContestKind | None
    round: int
    is_practice: bool
    is_paused: bool
    headline: str
    word: str
    next_step: str
    clock: Clock | None
    answer_by_s: float | None
    finish: int
    clefs: tuple[int, ...]
    sides: tuple[SideView, ...]
    next_tunesmith: str  # nobody in the Challenge and Sudden Death
    roll: RollView | None
    tied: tuple[str, ...]
    card: CardView | None
    attempt: AttemptView | None
    attempts: tuple[int, ...]  # that can be challenged
    can_be_challenged: bool
    dispute: DisputeView | None
    used: tuple[UsedView, ...]
    winners: tuple[str, ...]


def attempt_in_sight(game: Game) -> Attempt | None:
    """The one in dispute. Or else, of the last contest with a ruling, the one that stands, or the last."""
    last = max(game.shown_attempts, key=lambda each: each.id, default=None)
    standing = game.contest_of(last.id).standing if last else None
    return game.disputed or game.question or (standing if standing and standing.is_shown else last)


def view_of(game: Game, *, family: bool) -> View:
    mask = mask_for(game, family=family)
    is_calling = isinstance(game.phase, Calling)
    attempt = attempt_in_sight(game)
    return View(
        phase=type(game.phase).__name__.lower(),
        stage=game.stage,
        contest=game.contest.kind if game.contests and not isinstance(game.phase, Calling | Over) else None,
        round=game.round,
        is_practice=game.setup.practice,
        is_paused=game.is_paused,
        headline=_headline(game),
        word=mask(_word(game, attempt)),
        next_step=mask(next_step(game)),
        clock=_clock(game),
        answer_by_s=None if is_calling or game.is_held else game.due_s,
        finish=game.setup.board.finish,
        clefs=game.setup.board.clefs,
        sides=_sides(game, mask),
        next_tunesmith=_next_tunesmith(game),
        roll=RollView(game.phase.side, game.phase.count) if isinstance(game.phase, Rolling) else None,
        tied=game.phase.among if isinstance(game.phase, Picking) else (),
        card=_card(game, mask),
        attempt=_attempt(game, attempt, mask) if attempt else None,
        attempts=tuple(sorted(each.id for each in game.shown_attempts)),
        can_be_challenged=not game.dispute and bool(attempt or any(each.before for each in game.contests)),
        dispute=_dispute(game, mask),
        used=tuple(
            UsedView(
                each.attempt,
                mask(each.song.title if each.song else f"“{each.words}”"),
                mask(each.song.artist if each.song else ""),
                each.side,
                each.round,
            )
            for each in game.ledger
        ),
        winners=game.phase.winners if isinstance(game.phase, Over) else (),
    )


def _headline(game: Game) -> str:
    if game.setup.practice:
        return "Practice"
    if isinstance(game.phase, Over):
        return "Game over"
    if game.round == 0:
        return "The opening roll"
    stages = {"challenge": "The Challenge", "sudden_death": "Sudden Death"}
    proof = ": the proof" if isinstance(game.phase, Singing) and game.contest.kind == "proof" else ""
    return stages.get(game.stage, f"Round {game.round}") + proof


def _next_tunesmith(game: Game) -> str:
    is_rotating = game.stage == "round" and game.round > 0 and not game.setup.practice
    return next_in_rotation(game) if is_rotating and not isinstance(game.phase, Over) else ""


def _word(game: Game, attempt: Attempt | None) -> str:
    if game.dispute and attempt:
        wanted = game.contest_of(attempt.id).wanted
    elif game.contests and not isinstance(game.phase, Calling | Over):
        wanted = game.contest.wanted
    else:
        return ""
    is_in_card = game.drawn and game.contest.kind != "card" and not game.dispute
    is_one_of_many = len(wanted.words) != 1 and not wanted.all_of_them
    return "" if is_in_card or is_one_of_many else listed(wanted.words)


def _clock(game: Game) -> Clock | None:
    held_s = game.held_s if game.is_held else None
    if game.buzzer_s is not None:
        return Clock(game.contest.starts_s, game.buzzer_s, held_s)
    if isinstance(game.phase, Calling) and game.due_s is not None:
        return Clock(game.due_s - game.wait_s, game.due_s, held_s)
    return None


def _card(game: Game, mask: Mask) -> CardView | None:
    drawn = game.drawn
    return CardView(mask(drawn.card.title), mask(drawn.card.text), drawn.side) if drawn else None


def _sides(game: Game, mask: Mask) -> tuple[SideView, ...]:
    pawns = pawns_of([pawn.side for pawn in game.playing])
    singers = game.contest.singers if game.contests and not isinstance(game.phase, Calling | Over) else ()
    return tuple(
        SideView(
            pawn.name,
            pawn.side.members,
            pawns[pawn.name],
            pawn.position,
            is_tunesmith=pawn.name == game.tunesmith and game.round > 0,
            may_sing=pawn.name in singers,
            sitting_out=pawn.sitting_out,
            cards=tuple(mask(card.title) for card in pawn.kept),
        )
        for pawn in game.playing
    )


def _ruling(ruling: Ruling, mask: Mask) -> RulingView:
    return RulingView(
        ruling.ruling,
        mask(ruling.explanation),
        mask(song_name(ruling.song)) if ruling.song else "",
        replace(ruling.lyric, text=mask(ruling.lyric.text)) if ruling.lyric else None,
        mask(ruling.heard),
    )


def _attempt(game: Game, attempt: Attempt, mask: Mask) -> AttemptView:
    onset_s, buzzer_s = attempt.ruling.onset_s or 0.0, game.contest_of(attempt.id).buzzer_s
    return AttemptView(
        attempt.id,
        _ruling(attempt.ruling, mask),
        as_it_stands(attempt),
        attempt.stands is None,
        attempt.side,
        attempt.singer,
        attempt.is_by_voice,
        attempt == attempt_to_name(game),
        "" if attempt.ruling.reason == "no_voice" else against_the_buzzer(onset_s, buzzer_s),
        onset_s,
        buzzer_s,
        attempt.repeats.attempt if attempt.repeats else None,
    )


def _dispute(game: Game, mask: Mask) -> DisputeView | None:
    dispute, attempt = game.dispute, game.disputed
    if dispute is None or attempt is None:
        return None
    words = (dispute.second_hearing or attempt.ruling).heard
    query = f"{dispute.named.title if dispute.named else ''} {words} lyrics".strip()
    return DisputeView(
        _ruling(dispute.second_hearing, mask) if dispute.second_hearing else None,
        mask(song_name(dispute.named)) if dispute.named else "",
        _ruling(_about_the_named(dispute.against_named), mask) if dispute.against_named else None,
        tuple(dict.fromkeys(mask(song_name(song)) for song in attempt.other_songs)),
        "https://www.google.com/search?" + urlencode({"q": mask(query)}),
        tuple(voters(game, attempt)),
        dict(dispute.ballots),
    )


def _about_the_named(ruling: Ruling) -> Ruling:
    return ruling if ruling.song else replace(ruling, explanation="I can't hear its words in the take.")
