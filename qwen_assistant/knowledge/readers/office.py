"""What Word and Excel files have in common."""

import zipfile
from io import BytesIO

from qwen_assistant.knowledge.blocks import ENCRYPTED, UnreadableDocument

_MAX_UNPACKED_BYTES = 500_000_000
# Office wraps an encrypted file in a container of its old format, as a stream of this name.
_ENCRYPTED_STREAM = "EncryptedPackage".encode("utf-16-le")
OLD_FORMAT = b"\xd0\xcf\x11\xe0"


def require_openable(content: bytes) -> None:
    if content.startswith(OLD_FORMAT) and _ENCRYPTED_STREAM in content:
        raise UnreadableDocument(ENCRYPTED)
    if content.startswith(b"PK"):
        with zipfile.ZipFile(BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED_BYTES:
                raise UnreadableDocument(f"it unpacks to more than the limit of {_MAX_UNPACKED_BYTES // 1_000_000} MB.")
