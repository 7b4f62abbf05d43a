"""What the game does where the table gives no answer, or gives up."""

from judge.games._refusal import RefusedError
from judge.games.songs import _card_play, _contests, _disputes, _singers, _turns
from judge.games.songs._draft import Draft
from judge.games.songs._rolling import roll
from judge.games.songs._state import Calling, Naming, Picking, Rolling, Singing, Voting


def take_default(draft: Draft) -> None:
    game = draft.game
    match game.phase:
        case Calling():
            _turns.forfeit(draft)
        case Singing() if question := game.question:
            _contests.answer(draft, question, stands=_disputes.as_it_stands(question), by_table=False)
        case Naming() if attempt := game.contest.standing:
            _singers.give_to(draft, attempt, _contests.likeliest_singer(game))
        case Rolling() as rolling:
            roll(draft, rolling, None)
        case Picking() as picking:
            _turns.pick_challenger(draft, picking, None)
        case Voting():
            _card_play.vote_on_card(draft, passed=True)


def take_defaults(draft: Draft) -> None:
    """Closes a dispute and every question. A Tunesmith who is being counted down loses nothing."""
    dispute, attempt = draft.game.dispute, draft.game.disputed
    if dispute and attempt:
        _disputes.decide(draft, dispute, attempt, counts=_disputes.as_it_stands(attempt))
    while draft.game.due_s is not None and not isinstance(draft.game.phase, Calling):
        take_default(draft)


def give_up(draft: Draft) -> None:
    game = draft.game
    if game.setup.practice:
        draft.change(contests=())
        draft.end([])
    elif isinstance(game.phase, Voting):
        _card_play.vote_on_card(draft, passed=False)
    elif game.buzzer_s is None or game.question or game.contest.kind == "race" or game.contest.singers[1:]:
        raise RefusedError("Only a proof or a card of your own can be passed.")
    else:
        buzzer_s = min(game.buzzer_s, game.now_s)
        draft.change_contest(buzzer_s=buzzer_s, starts_s=min(game.contest.starts_s, buzzer_s))
        _contests.buzz(draft)
