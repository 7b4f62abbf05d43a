"""Write the tests' recordings of what is said to the judge.

python -m benchmarks.synthetic.make_said
"""

import zlib
from pathlib import Path

import numpy as np

from benchmarks.synthetic.audio import room_hiss, write_opus
from benchmarks.synthetic.saying import silence, speech

FOLDER = Path(__file__).resolve().parents[2] / "tests" / "recordings" / "said"
LEAD_SECONDS = 0.2
TAIL_SECONDS = 0.3

SAID = {
    "word_moon": ("cori", "The trigger word is moon."),
    "word_snail": ("ljspeech", "The trigger word is snail."),
    "word_train": ("john", "The trigger word is train."),
    "word_whale": ("cori", "The trigger word is whale."),
    "word_umbrella": ("john", "The trigger word is umbrella."),
    "word_pancake": ("ljspeech", "The trigger word is pancake."),
    "word_tigers": ("cori", "The trigger word is tigers."),
    "phrase": ("ljspeech", "The trigger word is ice cream."),
    "judge_yes": ("cori", "Judge, yes."),
    "judge_no": ("cori", "Judge, no."),
    "judge_challenge": ("john", "Judge, challenge."),
    "judge_undo": ("cori", "Judge, undo."),
    "judge_redo": ("ljspeech", "Judge, redo."),
    "judge_pause": ("cori", "Judge, pause."),
    "judge_resume": ("ljspeech", "Judge, resume."),
    "judge_countdown": ("john", "Judge, countdown."),
    "judge_pass": ("ljspeech", "Judge, pass."),
    "judge_card": ("ljspeech", "Judge, card."),
    "judge_replay": ("cori", "Judge, replay."),
    "judge_seven": ("john", "Judge, seven."),
    "judge_ann": ("cori", "Judge, Ann."),
    "judge_bob": ("ljspeech", "Judge, Bob."),
    "judge_carol": ("cori", "Judge, Carol."),
    "lead_in": ("cori", "The trigger word is"),
    "bare_judge": ("cori", "Judge."),
    "bare_river": ("cori", "River."),
    "bare_carol": ("ljspeech", "That was Carol."),
    "spelled": ("cori", "The word is L, O, V, E."),
    "word_in_talk": ("ljspeech", "Give me a moment. [0.4] My word is garden. [0.5] Good luck with that one."),
    "talk_judge": ("john", "I thought the judge said yes."),
    "talk_word": ("cori", "The word is out that they are moving."),
}


def make_said() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for slug, (voice, text) in SAID.items():
        audio = np.concatenate([silence(LEAD_SECONDS), speech(text, voice), silence(TAIL_SECONDS)])
        write_opus(FOLDER / f"{slug}.ogg", audio + room_hiss(len(audio), zlib.crc32(slug.encode())))


if __name__ == "__main__":
    make_said()
