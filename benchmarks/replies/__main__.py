"""Measures the summarizer and its check on a model's drafts: python -m benchmarks.replies [FILE] [--recordings FOLDER]

Requests with no recorded draft are listed in FOLDER/requests.md. Once a model answers them, the next run scores it.
Read the drafts that are rejected, and the corruptions that are shown: a few of either may be rightly so.
"""

import argparse
import statistics
from collections import Counter
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from qwen_agent.utils.tokenization_qwen import count_tokens

from benchmarks.replies.corruptions import corruptions
from benchmarks.replies.gathering import TODAY, asked
from benchmarks.stand_in import Recordings, Reply, Request
from qwen_assistant.answer import Answer
from qwen_assistant.language.words import blank, language_of, split_sentences
from qwen_assistant.project.project import Project
from qwen_assistant.summary.check.sentence import read_sentence
from qwen_assistant.summary.drafts import NoAnswerInPassages, checked_sentences
from qwen_assistant.summary.figures.facts import DraftRejected
from qwen_assistant.summary.figures.marks import MARK
from qwen_assistant.summary.summarizer import Summarizer, checker_for
from qwen_assistant.tools.context import QuestionContext

_HERE = Path(__file__).parent


def verdict(draft: str, answer: Answer, project: Project) -> tuple[str, DraftRejected | None]:
    """What is shown of a draft, and why no more is."""
    shown = ""
    try:
        for piece in checked_sentences(
            iter(split_sentences(draft)), checker_for(project, answer.evidence, answer.question), ""
        ):
            shown += piece.text
    except DraftRejected as rejection:
        return shown, rejection
    except NoAnswerInPassages:
        pass
    return shown, None


def unlinked_numbers(answer: Answer, project: Project) -> list[str]:
    """Those with no entry in `figures`, other than dates."""
    text = blank(answer.text, ((figure.start, figure.end) for figure in answer.figures))
    sentences = (read_sentence(piece, [], project.today) for piece in split_sentences(text))
    return [own.text[max(0, start - 12) : end + 8] for own in sentences for start, end in own.figures]


def score(drafts: list[tuple[str, Answer, Project]], count: int) -> None:
    passed, rejected = [], Counter[str]()
    for draft, answer, project in drafts:
        for form, text in (("as written", draft), ("without their marks", MARK.sub("", draft))):
            shown, rejection = verdict(text, answer, project)
            rejected[form] += bool(rejection)
            if rejection:
                print(f"Rejected {form}: {rejection.sentence or text!r} -> {rejection}")
            elif form == "as written" and shown.strip() == MARK.sub("", draft).strip():
                passed.append((draft, answer, project))
            elif form == "as written" and shown:
                print(f"Shortened: {draft!r} -> {shown!r}")
    made, missed = Counter[str](), Counter[str]()
    for position, kind, text in corruptions([(draft, answer) for draft, answer, _ in passed], count):
        made[kind] += 1
        shown, _ = verdict(text, *passed[position][1:])
        if shown.strip() == MARK.sub("", text).strip():
            missed[kind] += 1
            print(f"Shown, {kind}: {text!r}\n    of {passed[position][0]!r}")
    print(*(f"Drafts rejected {form}: {number} of {len(drafts)}" for form, number in rejected.items()), sep="\n")
    print(f"Corruptions shown: {missed.total()} of {made.total()}", *(f"{k} {missed[k]}/{made[k]}" for k in made))


def own_drafts(answers: list[tuple[Answer, Project]], model: str) -> None:
    """Has a real model word each answer again. Its replies are printed, to be read."""
    outcomes = Counter[str]()
    with closing(Project("park", model, TODAY)) as writer:
        for answer, project in answers:
            context = QuestionContext(project, answer.question, language_of(answer.question))
            summarizer = Summarizer(context, answer.evidence)
            with patch.object(project.models_by_job, "model", writer.models_by_job.model):
                text = "".join(summarizer.write())
            calls = context.usage_tracker.usage.model_calls
            outcome = "rejected" if summarizer.written_by == "plain" else "shown" if calls == 1 else "shown on retry"
            outcomes[outcome if calls else "not given to it"] += 1
            if calls:
                print(f"> {answer.question}\n{outcome}: {text}\n", flush=True)
    print(*(f"{outcome}: {number}" for outcome, number in outcomes.items()), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", type=Path, nargs="?", default=_HERE / "questions.jsonl")
    parser.add_argument("--recordings", type=Path, default=_HERE / "recordings")
    parser.add_argument("--corruptions", type=int, default=1_000)
    parser.add_argument("--show", action="store_true", help="print each reply, and its numbers that have no link")
    parser.add_argument("--writer", metavar="MODEL", help="read a real model's drafts, in place of the recorded ones")
    options = parser.parse_args()
    recordings, requests = Recordings(options.recordings), list[Request]()

    def first_draft(request: Request) -> Reply:
        requests.append(request)
        return recordings.reply_to(request) if len(requests) == 1 else None

    drafts, tokens = [], []
    with asked(options.questions, first_draft) as answers:
        for answer, project in answers:
            if not requests:
                print(f"Nothing to word: {answer.question!r} -> {answer.text!r}")
                continue
            tokens.append(sum(count_tokens(message["content"]) for message in requests[0]["messages"]))
            if isinstance(draft := recordings.reply_to(requests[0]), str):
                drafts.append((draft, answer, project))
            if options.show:
                print(f"> {answer.question}\n{answer.text}\n  no link: {unlinked_numbers(answer, project)}\n")
            requests.clear()
        recordings.write_requests()
        if options.writer:
            own_drafts([(answer, project) for _, answer, project in drafts], options.writer)
        else:
            score(drafts, options.corruptions)
    print(f"The prompt: {statistics.median(tokens):.0f} tokens at the median")
    print(f"{len(recordings.missing)} requests have no reply")


if __name__ == "__main__":
    main()
