"""Runs an MCP server's process.

Unlike the SDK's launcher, it limits a line's size, and kills even a hung server when we exit.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

import anyio

from qwen_assistant.add_ons import reaper
from qwen_assistant.add_ons.address import McpCommand
from qwen_assistant.add_ons.faults import McpServerFault
from qwen_assistant.processes import ChildProcess, own_group

THREAD_NAME = "mcp-link"
MAX_MESSAGE_BYTES = 8_000_000
_KEPT_STDERR_BYTES = 20_000
_GRACE_SECONDS = 1


@asynccontextmanager
async def running(program: McpCommand, stderr: bytearray) -> AsyncIterator[asyncio.subprocess.Process]:
    """Starts the server, and keeps the tail of its standard error in `stderr`.

    After a clean exit from the block, it gets a moment to stop by itself before it is killed.
    """
    with closing(ChildProcess(Path(reaper.__file__))) as watcher:
        process = await _started(program)
        assert process.stdin and process.stdout and process.stderr
        keeping = asyncio.create_task(_keep_the_end(process.stderr, stderr))
        try:
            watcher.input.write(b"%d" % process.pid)
            watcher.input.flush()
            yield process
            process.stdin.close()
            with anyio.move_on_after(_GRACE_SECONDS):
                await process.wait()
        finally:
            reaper.kill_group(process.pid)
            process.stdin.close()
            with anyio.move_on_after(_GRACE_SECONDS, shield=True), suppress(OSError):
                # The process is not done with until its pipes have been read to their ends.
                await process.stdout.read()
                await keeping
                await process.wait()
            keeping.cancel()


async def _started(program: McpCommand) -> asyncio.subprocess.Process:
    pipe = asyncio.subprocess.PIPE
    try:
        with anyio.CancelScope(shield=True):
            process = await asyncio.create_subprocess_exec(
                *program.command,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                env=program.environment,
                cwd=program.folder,
                limit=MAX_MESSAGE_BYTES,
                **own_group(),
            )
    except (OSError, ValueError):
        raise McpServerFault("no_command", Path(program.command[0]).name) from None
    return process


async def _keep_the_end(stream: asyncio.StreamReader, kept: bytearray) -> None:
    while chunk := await stream.read(_KEPT_STDERR_BYTES):
        kept += chunk
        if len(kept) > _KEPT_STDERR_BYTES:
            # Whole lines only, since half a secret would not be recognised.
            del kept[: kept.find(b"\n", -_KEPT_STDERR_BYTES) + 1 or len(kept)]
