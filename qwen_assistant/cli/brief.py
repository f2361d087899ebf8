"""The brief command."""

import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from qwen_assistant.boards.board import PinBoard
from qwen_assistant.briefing.contents import Briefing, briefing_for, usual_language
from qwen_assistant.briefing.sending import BriefingSender, DispatchResult, role_of, what_it_is
from qwen_assistant.briefing.text import as_markdown
from qwen_assistant.cli.display import print_json, printable
from qwen_assistant.delivery.settings import BriefingPeriod
from qwen_assistant.errors import AssistantError, UsageError, one_line
from qwen_assistant.files import replacing
from qwen_assistant.project.project import Project

_HTML, _MARKDOWN = (".html", ".htm"), (".md", ".markdown")
_EARLIER = {
    "sent": "sent earlier; --again sends it again",
    "sending": "another process is sending it",
    "unconfirmed": "may have arrived earlier; --again sends it again",
    "failed": "failed in another process",
}


def brief(options: Namespace) -> int:
    _check(options)
    with closing(Project(options.project, "none", options.today, options.role)) as project:
        periods = _periods_by_recipient(project, options) if options.send else {}
        if options.output or not options.send:
            board = PinBoard(project, None, True, options.language or usual_language(project))
            _write(briefing_for(board, options.period or "day"), options)
        return _send(project, periods, options) if options.send else 0


def _check(options: Namespace) -> None:
    if (options.to or options.again) and not options.send:
        raise UsageError("--to and --again go with --send.")
    if options.language and options.send and not options.output:
        raise UsageError("--language is for the page. What is sent is in the `language` of each of [briefings].")
    if options.output and options.output.suffix.lower() not in (*_HTML, *_MARKDOWN):
        raise UsageError("-o needs a file that ends in .html or .md.")
    if options.output and (options.output.is_dir() or not options.output.absolute().parent.is_dir()):
        raise UsageError(f"-o needs a file in a folder that is there, not {one_line(options.output)}.")


def _write(briefing: Briefing, options: Namespace) -> None:
    if options.output:
        _save(briefing, options.output)
    if options.json and not options.send:
        print_json(briefing.to_dict())
    elif not options.output:
        print(printable(as_markdown(briefing)), end="")
    elif not options.json:
        print(f"Wrote {printable(str(options.output))}.")


def _save(briefing: Briefing, file: Path) -> None:
    from qwen_assistant.briefing.html_page import as_html

    page = as_html(briefing) if file.suffix.lower() in _HTML else as_markdown(briefing)
    try:
        with replacing(file.absolute()) as draft:
            draft.write_text(page, encoding="utf-8")
    except OSError as error:
        raise AssistantError(f"{one_line(file)} cannot be written: {one_line(error.strerror)}.") from None


def _periods_by_recipient(project: Project, options: Namespace) -> dict[str, list[BriefingPeriod]]:
    recipients = project.settings.briefings
    if not recipients:
        raise UsageError("There is nobody to send it to. Add a [briefings.NAME] section to assistant.toml.")
    if unknown := [name for name in options.to if name not in recipients]:
        raise UsageError(f"Unknown recipient '{one_line(unknown[0], limit=60)}'. They are: {', '.join(recipients)}.")
    chosen = {}
    for name in options.to or recipients:
        every = recipients[name].every
        takes_it = options.to or not (options.period and every) or options.period in every
        if takes_it and options.role in (None, role_of(name, project)):
            chosen[name] = [options.period] if options.period else every or ["day"]
    if not chosen:
        raise UsageError("None of [briefings] has that period and role. --to NAME sends any period to one.")
    return chosen


def _send(project: Project, periods: dict[str, list[BriefingPeriod]], options: Namespace) -> int:
    dispatches: list[DispatchResult] = []
    for name, own in periods.items():
        with closing(project.for_role(role_of(name, project))) as view:
            sender = BriefingSender(name, view, "always" if options.again else "failed")
            dispatches += [*map(sender.send_briefing, own), *sender.send_alerts()]
    failures = [each for each in dispatches if each.is_new and each.delivery.state != "sent"]
    if options.json:
        print_json({"deliveries": list(map(_described, dispatches))})
    for dispatch in dispatches:
        delivery = dispatch.delivery
        what = f"{what_it_is(delivery, 'en')}, to {delivery.recipient}"
        if dispatch in failures:
            print(f"Error: {what}: {printable(delivery.cause['en'])}", file=sys.stderr)
        elif not options.json:
            print(f"{what}: {'sent' if dispatch.is_new else _EARLIER[delivery.state]}.")
    return int(bool(failures))


def _described(dispatch: DispatchResult) -> dict[str, object]:
    delivery = dispatch.delivery
    outcome = {"state": delivery.state, "is_new": dispatch.is_new, "cause": delivery.cause.get("en")}
    return {"to": delivery.recipient, "kind": delivery.kind, "start": delivery.start, **outcome}
