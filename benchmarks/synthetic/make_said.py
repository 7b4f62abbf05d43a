"""Write the tests' recordings of what is said to the judge.

python -m benchmarks.synthetic.make_said
"""

import zlib
from pathlib import Path

import numpy as np

from benchmarks.synthetic.audio import room_hiss, write_opus
from benchmarks.synthetic.saying import silence, speech
from benchmarks.synthetic.singer import sing
from benchmarks.synthetic.tunes import Tune

FOLDER = Path(__file__).resolve().parents[2] / "tests" / "recordings" / "said"
LEAD_SECONDS = 0.2
TAIL_SECONDS = 0.3

SAID = {
    "word_moon": ("cori", "The trigger word is moon."),
    "word_snail": ("ljspeech", "The trigger word is snail."),
    "word_train": ("john", "The trigger word is train."),
    "word_whale": ("cori", "The trigger word is whale."),
    "word_pancake": ("ljspeech", "The trigger word is pancake."),
    "word_tigers": ("cori", "The trigger word is tigers."),
    "phrase": ("ljspeech", "The trigger word is ice cream."),
    "judge_yes": ("cori", "Judge, yes."),
    "judge_no": ("cori", "Judge, no."),
    "judge_challenge": ("john", "Judge, challenge."),
    "judge_undo": ("ljspeech", "Judge, undo."),
    "judge_redo": ("ljspeech", "Judge, redo."),
    "judge_pause": ("cori", "Judge, pause."),
    "judge_resume": ("ljspeech", "Judge, resume."),
    "judge_seven": ("john", "Judge, seven."),
    "judge_ann": ("ljspeech", "Judge, Ann."),
    "judge_bob": ("ljspeech", "Judge, Bob."),
    "judge_carol": ("cori", "Judge, Carol."),
    "lead_in": ("cori", "The trigger word is"),
    "bare_judge": ("cori", "Judge."),
    "bare_water": ("ljspeech", "Water."),
    "bare_carol": ("ljspeech", "That was Carol."),
    "spelled": ("cori", "The word is L, O, V, E."),
    "talk_george": ("ljspeech", "George, pass."),
    "sung_word": ("john", "The word is summer"),
    "talk_judge": ("john", "I thought the judge said yes."),
    "talk_word": ("cori", "The word is out that they are moving."),
    "judge_go": ("cori", "Judge, go."),
    "judge_go_john": ("john", "Judge, go."),
    "clue_fair": ("cori", "It is a black and white bird that cannot fly."),
    "clue_slip": ("cori", "They say that penguins walk like little waiters."),
    "guess_penguin": ("john", "Is it a penguin?"),
    "guess_parrot": ("john", "Is it a parrot?"),
    "guess_pets": ("ljspeech", "A dog, a rabbit, a hamster."),
    "guess_halting": ("john", "The Eiffel [0.45] Tower."),
    "chips_go_cori": ("cori", "Judge, go."),
    "chips_go_john": ("john", "Judge, spin the top."),
    "chips_go_ljspeech": ("ljspeech", "Judge, start the timer."),
    "chips_horse": ("john", "Is it a horse?"),
    "chips_elephant": ("john", "An elephant!"),
    "chips_rain_clue": ("john", "You hold this over your head when it rains. You open your umbrella."),
    "chips_umbrella": ("cori", "It's an umbrella!"),
    "chips_rabbit": ("john", "A rabbit!"),
    "chips_pets": ("ljspeech", "A rabbit, a hamster, and a parrot!"),
    "chips_fruit_clue": ("ljspeech", "Yellow fruit that monkeys love."),
    "chips_banana": ("john", "Is it a banana?"),
    "chips_title": ("john", "Pancakes for the moon!"),
}


def make_said() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for slug, (voice, text) in SAID.items():
        voiced = sing(text, voice, Tune(5, 0.5)) if slug.startswith("sung") else speech(text, voice)
        audio = np.concatenate([silence(LEAD_SECONDS), voiced, silence(TAIL_SECONDS)])
        write_opus(FOLDER / f"{slug}.ogg", audio + room_hiss(len(audio), zlib.crc32(slug.encode())))


if __name__ == "__main__":
    make_said()
