"""python -m healthqa.evaluation.citations FOLDER [--details | --fit]"""

import json
from argparse import ArgumentParser
from pathlib import Path

from healthqa.ask.citing import weights
from healthqa.evaluation.citations.corpus import read_corpus
from healthqa.evaluation.citations.fitting import examples, fit
from healthqa.evaluation.citations.report import table
from healthqa.evaluation.citations.scoring import score


def main() -> None:
    parser = ArgumentParser(description="Scores a corpus of model-written answers.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--details", action="store_true", help="list each fault and miss")
    parser.add_argument("--fit", action="store_true", help="write the clues' weights from them")
    options = parser.parse_args()
    answers = read_corpus(options.folder)
    if options.fit:
        fitted = fit([list(examples(answer)) for answer in answers])
        text = json.dumps(fitted, indent=0, ensure_ascii=False)
        weights.FILE.write_text(f"{text}\n", encoding="utf-8")
        print(f"Wrote {len(fitted):,} weights to {weights.FILE}.")
        return
    found = score(answers)
    lines = table(found)
    if options.details:
        lines += [f"FAULT {line}" for line in found.faults]
        lines += [f"ADDED {line}" for line in found.gained_words]
        lines += [f"HIDDEN {facet} {line}" for facet, line in found.hidden_swaps]
    print("\n".join(lines))


if __name__ == "__main__":
    main()
