import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.table._family import for_speech, is_rude, masked

RUDE = """
    fuck FUCK Fucking fuckin motherfucker muthafuckas clusterfuck fuuuuck fück fu\u0308ck ｆｕｃｋ fuсk fucк
    shit shitty shittin bullshit dipshits shiiit sh1t $hit bitch bitches bitch’s b1tch ass asses a$$ asssss
    asshole dumbass damn damned goddamn dammit hell piss pissed crappy dick dicks cock pussy pussies titties
    whore whoring sluts cunt nigga niggaz faggot fags retarded wanker f*ck sh*t f***ing motherf***er
"""
INNOCENT = """
    class classes Scunthorpe cocktail peacock cockpit Hitchcock Dickens hello shell he'll he’ll who're assume
    assess bass passion shiitake shitake Matsushita title titter spices spicy Japan raccoon cucumber grape
    scrap Essex sniggered pussycat night Nigeria as ho cocky dam Shaggy 4455 $5 M*A*S*H *NSYNC *hi* Ke$ha
"""


@pytest.mark.parametrize("word", RUDE.split())
def test_a_rude_word_keeps_its_first_letter_and_its_length(word):
    assert is_rude(word)
    assert masked(f"oh, {word}!") == f"oh, {word[0]}{'*' * (len(word) - 1)}!"
    assert for_speech(f"oh, {word}!") == "oh, bleep!"


@pytest.mark.parametrize(
    "text",
    [*INNOCENT.split(), "Moby-Dick", "cock-a-doodle-doo", "Dick Van Dyke's hat", "doo wop", "", "李明"],
)
def test_innocent_text_is_left_alone(text):
    assert not is_rude(text)
    assert masked(text) == for_speech(text) == text


def test_only_the_rude_words_of_a_text_change():
    text = "Damn, that mother-fuckin’ class\nwas “hell”, Moby Dick, you dick."
    assert masked(text) == "D***, that mother-f*****’ class\nwas “h***”, Moby Dick, you d***."
    assert for_speech(text) == "bleep, that mother-bleep’ class\nwas “bleep”, Moby Dick, you bleep."


def test_players_keep_their_names():
    text = "Dick’s turn, then FANNY. Damn."
    assert masked(text) == "D***** turn, then F****. D***."
    assert masked(text, keep=["Uncle Dick", "Fanny"]) == "Dick’s turn, then FANNY. D***."
    assert for_speech(text, keep={"Dick"}) == "Dick’s turn, then bleep. bleep."


@given(st.lists(st.sampled_from([*RUDE.split(), *" -'*\n"]) | st.text(max_size=4)).map("".join))
def test_positions_stay_valid_in_any_text(text):
    shown = masked(text)
    assert all(after in (before, "*") for before, after in zip(text, shown, strict=True))
