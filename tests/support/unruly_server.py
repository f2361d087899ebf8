"""An MCP server that misbehaves on request. It has no SDK, so it starts in a moment.

In its folder, it notes each start and message in `events`, and hangs or dies at its start if `mood` says so.
"""

import json
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

ANY = {"type": "object"}
ADD = {
    "type": "object",
    "properties": {"a": {"$ref": "#/$defs/Whole"}, "b": {"anyOf": [{"type": "integer"}, {"type": "null"}]}},
    "required": ["a"],
    "additionalProperties": False,
    "$defs": {"Whole": {"type": "integer", "title": "Whole"}},
}
SCHEMAS = {"add": ADD, "act": ANY, "maps.echo": ANY, "erase": ANY}
_WRITING = threading.Lock()


def note(event):
    with Path("events").open("a") as file:
        file.write(f"{event}\n")


def text(words, **more):
    return {"content": [{"type": "text", "text": words}], **more}


def act(how, seconds=0, result=None):
    time.sleep(seconds)
    while how == "held" and not Path("release").exists():
        time.sleep(0.01)
    if how == "hang":
        helper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"], stdin=subprocess.DEVNULL)
        note(f"helper {helper.pid}")
        time.sleep(60)
    if how == "die":
        print(f"last words {os.environ.get('TOKEN')}", file=sys.stderr, flush=True)
        os._exit(1)
    if how == "flood":
        return text("x" * 9_000_000)
    return result or text(json.dumps(dict(os.environ)) if how == "environment" else "done")


def answer(request):
    params = request.get("params", {})
    arguments = params.get("arguments", {})
    if request["method"] == "initialize":
        about = {"name": "unruly", "version": "1"}
        result = {"protocolVersion": params["protocolVersion"], "capabilities": {"tools": {}}, "serverInfo": about}
    elif request["method"] == "tools/list":
        tools = [{"name": name, "description": f"Does {name}.", "inputSchema": s} for name, s in SCHEMAS.items()]
        result = {"tools": tools[1:]} if params.get("cursor") else {"tools": tools[:1], "nextCursor": "more"}
    elif params["name"] == "add":
        result = text(f"The sum is {arguments['a'] + arguments.get('b', 0)}.")
    else:
        result = act(**arguments) if params["name"] == "act" else text(json.dumps(arguments))
    with _WRITING:
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)


if __name__ == "__main__":
    note(f"start {os.getpid()}")
    print("A banner, which is not the protocol.", flush=True)
    act(Path("mood").read_text() if Path("mood").exists() else "well")
    for request in map(json.loads, sys.stdin):
        note(request["method"])
        if "id" in request:
            threading.Thread(target=answer, args=(request,)).start()
