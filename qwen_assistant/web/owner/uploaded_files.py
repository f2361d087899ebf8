"""Files from the browser, on their way to the readers."""

import re
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from qwen_assistant.errors import AssistantError, UsageError
from qwen_assistant.files import readable_name
from qwen_assistant.ingest.refusals import ImportRefused
from qwen_assistant.web import browser, widgets
from qwen_assistant.web.chat.conversation import ChatPageConversation
from qwen_assistant.web.owner.import_wording import in_page_words
from qwen_assistant.web.site import UPLOADS_PROJECT
from qwen_assistant.web.visit import VisitorSession

T = TypeVar("T")

MAX_FILES = 50
MAX_MEGABYTES = 200
_MAX_NAME_BYTES = 200


def chosen_files(visit: VisitorSession, kind: str) -> list[UploadedFile]:
    # A new key is the only way to empty it.
    key = f"{kind}_files_{st.session_state.get('uploads_done', 0)}"
    title = visit.say(f"choose_{kind}")
    files = st.file_uploader(title, accept_multiple_files=True, key=key, max_upload_size=MAX_MEGABYTES)
    if len(files) > MAX_FILES:
        raise UsageError(visit.say("too_many_files", limit=MAX_FILES))
    return files


@contextmanager
def on_disk(files: Sequence[UploadedFile], visit: VisitorSession) -> Iterator[Path]:
    """A folder with the files under their own names, which no message then shows the path of."""
    with tempfile.TemporaryDirectory() as scratch:
        for file in files:
            path = Path(scratch, _name_of(file, visit))
            if path.exists():
                raise UsageError(visit.say("same_name", name=path.name))
            path.write_bytes(file.getbuffer())
        try:
            yield Path(scratch)
        except ImportRefused:
            raise
        except AssistantError as error:
            cause = re.sub(re.escape(scratch) + r"[/\\]", "", str(error))
            shown = in_page_words(visit, cause)
            raise UsageError(shown + f"\n{visit.say('choices_are_above')}" * (shown != cause)) from None


def previewed(kind: str, files: Sequence[UploadedFile], state: object, make: Callable[[], T]) -> T:
    """Made again only when the files or `state` change."""
    stamp = ([file.file_id for file in files], state)
    if st.session_state.get(f"{kind}_preview", [None])[0] != stamp:
        st.session_state[f"{kind}_preview"] = (stamp, make())
    preview: T = st.session_state[f"{kind}_preview"][1]
    return preview


def finish(message: str, visit: VisitorSession) -> None:
    """The chat then opens afresh, on the project that took the files."""
    st.session_state.uploads_done = st.session_state.get("uploads_done", 0) + 1
    if visit.site.uploads_folder:
        browser.remember("project", UPLOADS_PROJECT)
    visit.state["conversation"] = ChatPageConversation()
    widgets.rerun_with(message)


def _name_of(file: UploadedFile, visit: VisitorSession) -> str:
    """A browser may send any name, so a path in it is dropped."""
    forbidden = '[:*?"<>|]' if sys.platform == "win32" else ":"
    name = readable_name(re.sub(forbidden, "_", re.split(r"[/\\]", file.name)[-1])).strip()
    if (
        not name
        or not name.replace("\u3000", " ").isprintable()
        or name.startswith((".", "~"))
        or len(name.encode()) > _MAX_NAME_BYTES
    ):
        raise UsageError(visit.say("bad_name", name=ascii(file.name)[:80] if not name.isprintable() else name[:80]))
    return name
