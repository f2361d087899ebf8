"""The process in which sentence-transformers runs. It answers pickled requests until standard input closes.

torch and FAISS each bring an OpenMP runtime, and on macOS two in one process crash it. So torch is only loaded here.
"""

import os
import pickle
import sys


def main() -> None:
    # Whatever a library prints must not get among the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    model = None
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        folder, texts, as_query = pickle.load(sys.stdin.buffer)
        try:
            if model is None:
                from sentence_transformers import SentenceTransformer

                model = SentenceTransformer(folder, local_files_only=True)
            reply = (model.encode_query if as_query else model.encode_document)(texts, show_progress_bar=False)
        except Exception as error:
            reply = str(error) or type(error).__name__
        pickle.dump(reply, replies)
        replies.flush()


if __name__ == "__main__":
    main()
