"""Fits models/confidence.json on the tuning singers, in rooms from clean to very loud."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.cases import clips
from benchmarks.evaluation_set import TUNING_FOLDS, takes
from benchmarks.product import Product
from benchmarks.scores import RIGHT_WORDS
from judge.audio._recording import Recording
from judge.hearing._whisper import DEFAULT_ENGINE
from judge.ruling._confidence import Signs
from judge.ruling._rules import signs_in
from judge.ruling._trigger import TriggerWord

_CONDITIONS = ("clean", "table", "babble-10")
_FITTED = Path(__file__).parents[1] / "models" / "confidence.json"
_LOOSENESS = 5.0  # scikit-learn's C


def main() -> None:
    rows, truths = [], []
    with TemporaryDirectory() as scratch:
        product = Product(Path(scratch), DEFAULT_ENGINE)
        tuning = [take for take in takes() if take.fold in TUNING_FOLDS]
        for clip in (clip for name in _CONDITIONS for take in tuning for clip in clips(take, name)):
            product.forget()
            for case in clip.cases:
                with product.referee(clip, case) as referee:
                    referee.listen(Recording(clip.samples))
                if referee.chosen:
                    rows.append(signs_in(referee.chosen.evidence, TriggerWord(case.word)))
                    truths.append(case.kind in RIGHT_WORDS)
    model = LogisticRegression(C=_LOOSENESS, max_iter=1000).fit(np.array(rows, float), truths)
    fitted = {"bias": model.intercept_[0], **dict(zip(Signs._fields, model.coef_[0], strict=True))}
    _FITTED.write_text(json.dumps({name: round(value, 2) for name, value in fitted.items()}, indent=2) + "\n")
    print(f"Fitted on {len(rows)} cases, of which {sum(truths)} are good.")


if __name__ == "__main__":
    main()
