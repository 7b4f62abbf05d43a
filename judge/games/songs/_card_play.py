"""Drawing a card, and what each kind does."""

from dataclasses import replace

from judge.games._chance import shuffled
from judge.games._refusal import RefusedError
from judge.games._sides import listed
from judge.games.songs._cards import Card
from judge.games.songs._draft import Draft
from judge.games.songs._state import Calling, Drawn, Game, Voting
from judge.games.songs._turns import end_round, next_in_rotation
from judge.ruling._wanted import Wanted

_ENCORE_SONGS = 2
_BREATH_S = 2.0  # between an encore's songs


def draw_card(draft: Draft, side: str) -> None:
    if (card := _top_card(draft)) is None:
        end_round(draft)
        return
    drawn = Drawn(card, side)
    draft.change(drawn=drawn)
    face = card.title, card.text
    draft.tell("card", f"A card for {side}: {card.title}. {card.text}", side=side, card=face)
    if card.is_sung:
        _open_contest(draft, drawn, card.reading_s)
    elif card.kind == "dare":
        draft.wait_for(Voting())
    else:
        _take_effect(draft, drawn)
        end_round(draft)


def card_sung(draft: Draft, drawn: Drawn, singer: str) -> None:
    drawn = replace(drawn, songs_sung=drawn.songs_sung + 1)
    draft.change(drawn=drawn)
    if drawn.card.kind == "encore" and drawn.songs_sung < _ENCORE_SONGS:
        draft.tell("news", "One more!")
        _open_contest(draft, drawn, _BREATH_S)
    elif drawn.card.kind == "request":
        draft.wait_for(Voting())
        draft.tell("news", drawn.card.question)
    else:
        card_won(draft, drawn, singer)


def card_won(draft: Draft, drawn: Drawn, winner: str) -> None:
    game, card = draft.game, drawn.card
    position = game.pawn(winner).position
    ahead = [pawn for pawn in game.after(winner) if pawn.position > position]
    if card.kind == "swap" and ahead:
        rival = min(ahead, key=lambda pawn: pawn.position)
        draft.move(rival.name, position - rival.position)
        draft.move(winner, rival.position - position)
    else:
        if card.kind == "steal":
            draft.move(game.rival_in_front(winner).name, -card.forward)
        draft.move(winner, card.forward)
    end_round(draft)


def card_lost(draft: Draft, drawn: Drawn) -> None:
    draft.move(drawn.side, -drawn.card.back)
    end_round(draft)


def vote_on_card(draft: Draft, *, passed: bool) -> None:
    drawn = draft.game.drawn
    assert drawn
    draft.tell("news", "The table says yes!" if passed else "The table says no.")
    if passed:
        card_won(draft, drawn, drawn.side)
    else:
        card_lost(draft, drawn)


def play_kept_card(draft: Draft) -> None:
    game = draft.game
    if not isinstance(game.phase, Calling) or game.stage != "round":
        raise RefusedError("A card is played by the Tunesmith, before calling the word of an ordinary round.")
    kept = game.pawn(game.tunesmith).kept
    # The one held longest, unless its like is in play already and it would be wasted.
    card = next((each for each in kept if not game.has_played(each.kind)), None)
    if card is None:
        raise RefusedError(f"{game.tunesmith} has no card to play.")
    draft.change_pawn(game.tunesmith, kept=tuple(each for each in kept if each != card))
    draft.change(played=(*game.played, card))
    draft.tell("news", f"{game.tunesmith} plays {card.title}!")


def _top_card(draft: Draft) -> Card | None:
    """The deck is shuffled anew for each pass through it. Cards in someone's hand are not in it."""
    setup = draft.game.setup
    held = [card for pawn in draft.game.pawns for card in pawn.kept]
    while any(card not in held for card in setup.deck):
        passes, place = divmod(draft.game.draws, len(setup.deck))
        draft.change(draws=draft.game.draws + 1)
        if (card := shuffled(setup.deck, setup.seed, "deck", passes)[place]) not in held:
            return card
    return None


def _open_contest(draft: Draft, drawn: Drawn, delay_s: float) -> None:
    card, singers = drawn.card, _singers(draft.game, drawn)
    if card.kind == "duel":
        draft.tell("news", f"{listed(singers, 'against')}!")
    wanted = Wanted(card.words, all_of_them=card.kind == "two_words")
    draft.open_contest("card", singers, wanted, seconds=card.seconds, delay_s=delay_s)


def _singers(game: Game, drawn: Drawn) -> list[str]:
    rivals = [pawn for pawn in game.after(drawn.side) if not pawn.sitting_out]
    if drawn.card.kind == "duel":
        position = game.pawn(drawn.side).position
        rivals = sorted(rivals, key=lambda pawn: abs(pawn.position - position))[:1]
    elif drawn.card.kind != "free_for_all":
        rivals = []
    return [drawn.side, *(pawn.name for pawn in rivals)]


def _take_effect(draft: Draft, drawn: Drawn) -> None:
    game, card = draft.game, drawn.card
    match card.kind:
        case "reverse":
            draft.change(direction=-game.direction)
        case "spotlight":
            draft.change(next_tunesmith=drawn.side)
        case "skip":
            draft.change(next_tunesmith=game.after(next_in_rotation(game), game.direction)[0].name)
        case "underdog":
            last = min([game.pawn(drawn.side), *game.after(drawn.side)], key=lambda pawn: pawn.position)
            draft.move(last.name, card.forward)
        case _:
            draft.change_pawn(drawn.side, kept=(*game.pawn(drawn.side).kept, card))
