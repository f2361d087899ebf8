"""The `qwen-assistant` command. Heavy modules are imported inside the commands, so that `--help` is quick."""

import logging
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from qwen_assistant.cli.arguments import build_parser
from qwen_assistant.errors import AssistantError, UsageError, one_line

_INTERRUPTED = 130
_COMMANDS_WITH_A_MODEL = ("ask", "chat", "batch", "eval", "serve", "doctor")


def run(arguments: Sequence[str] | None = None) -> int:
    """The exit code: 0 for a reply, 1 for a failure, 2 for a wrong call."""
    try:
        options = build_parser().parse_args(arguments)
        if options.command in _COMMANDS_WITH_A_MODEL and not options.model and _is_interactive():
            import_module("qwen_assistant.cli.first_run").offer_models(options)
        code = int(getattr(import_module(f"qwen_assistant.cli.{options.module}"), options.function)(options))
        sys.stdout.flush()
    except AssistantError as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return _INTERRUPTED
    except BrokenPipeError:  # `| head` has read enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        if os.environ.get("QWEN_ASSISTANT_DEBUG"):
            raise
        print(f"Error: {type(error).__name__}: {one_line(error)} (QWEN_ASSISTANT_DEBUG=1 shows where)", file=sys.stderr)
        return 1
    return code


def _is_interactive() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            # A pipe on Windows would otherwise get a code page that has no Chinese.
            stream.reconfigure(encoding="utf-8", errors="replace")
    notices = logging.getLogger("qwen_assistant")
    notices.addHandler(logging.StreamHandler())
    notices.setLevel(logging.INFO)
    notices.propagate = False
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.exit(run())
