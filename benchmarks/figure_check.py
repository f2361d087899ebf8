"""Scores the figure check on files of faithful and corrupted drafts: python -m benchmarks.figure_check [FILE...]"""

import argparse
from pathlib import Path

from tests.support.draft_cases import FOLDER, load_drafts, stream_through_check


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*", default=sorted(FOLDER.glob("*.yaml")))
    totals = {"faithful": 0, "corrupted": 0}
    misjudged = dict(totals)
    for draft in load_drafts(parser.parse_args().files):
        kind = "corrupted" if draft.corruption else "faithful"
        _, rejection = stream_through_check(draft)
        totals[kind] += 1
        if bool(rejection) != bool(draft.corruption):
            misjudged[kind] += 1
            print(f"{draft.corruption or 'faithful'}: {draft.text!r} -> {rejection or 'shown'}")
    print(f"faithful drafts rejected: {misjudged['faithful']} of {totals['faithful']}")
    print(f"corrupted drafts shown: {misjudged['corrupted']} of {totals['corrupted']}")


if __name__ == "__main__":
    main()
