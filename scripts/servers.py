#!/usr/bin/env python3
"""Starts throwaway database servers on loopback, installing them from conda-forge the first time.

    python3 scripts/servers.py postgresql mysql trino                  # until Ctrl-C
    python3 scripts/servers.py postgresql mysql -- python3 run.py test
    python3 scripts/servers.py postgresql=11 mariadb                   # a version; the system's own MariaDB

conda-forge has no MariaDB server: install it first, as with `apt install mariadb-server-core`.
The command gets their URLs in QWEN_ASSISTANT_TEST_SERVERS. The data is removed at the end.
"""

import argparse
import getpass
import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote
from urllib.request import ProxyHandler, build_opener

HOST = "127.0.0.1"
PACKAGES = {"postgresql": "postgresql", "mysql": "mysql-server", "trino": "trino-server"}
START_SECONDS = 300
# PostgreSQL and MySQL will not run as root.
ACCOUNT = "nobody" if os.geteuid() == 0 else None


class Server:
    """One server's programs, folder and processes."""

    def __init__(self, name: str, version: str, stack: ExitStack) -> None:
        self.programs = system_mariadb() if name == "mariadb" else installed(package_of(name, version))
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix=f"qwen-assistant-{name}-")))
        if ACCOUNT:
            shutil.chown(self.folder, ACCOUNT)
        self.port = free_port()
        self.password = f"p@ss:{secrets.token_hex(8)}"
        self._stack = stack
        self._log = stack.enter_context((self.folder / "log").open("ab"))
        self._processes: list[subprocess.Popen[bytes]] = []

    def url(self, scheme: str) -> str:
        return f"{scheme}://tester:{quote(self.password, safe='')}@{HOST}:{self.port}/scratch"

    def write(self, name: str, text: str) -> Path:
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def run(self, program: str, *arguments: object, text: str = "") -> None:
        if subprocess.run(**self._call(program, arguments), input=text.encode()).returncode:
            self._fail(f"{program} failed")

    def start(self, program: str, *arguments: object) -> None:
        process = subprocess.Popen(**self._call(program, arguments), stdin=subprocess.DEVNULL, start_new_session=True)
        self._processes.append(process)
        self._stack.callback(stop, process)

    def wait_until(self, is_ready: Callable[[], bool]) -> None:
        deadline = time.monotonic() + START_SECONDS
        while time.monotonic() < deadline and all(process.poll() is None for process in self._processes):
            with suppress(OSError, ValueError):
                if is_ready():
                    return
            time.sleep(0.3)
        self._fail("The server did not start")

    def has_logged(self, words: str) -> bool:
        return words in (self.folder / "log").read_text(errors="replace")

    def greets(self) -> bool:
        with socket.create_connection((HOST, self.port), timeout=5) as line:
            return bool(line.recv(1))

    def _call(self, program: str, arguments: tuple[object, ...]) -> dict[str, Any]:
        path = os.pathsep.join([str(self.programs / "bin"), str(self.programs / "sbin"), os.defpath])
        command, variables = [program, *map(str, arguments)], {"PATH": path, "LANG": "C.UTF-8"}
        output = {"stdout": self._log, "stderr": self._log}
        return {"args": command, "cwd": self.folder, "env": variables, "user": ACCOUNT, **output}

    def _fail(self, what: str) -> None:
        sys.exit(f"{what}:\n{(self.folder / 'log').read_text(errors='replace')[-3000:]}")


def package_of(name: str, version: str) -> str:
    # Before 8, MySQL's server had no package of its own.
    package = name if name == "mysql" and version.startswith("5") else PACKAGES[name]
    return f"{package}={version}" if version else package


def system_mariadb() -> Path:
    program = shutil.which("mariadb-install-db")
    if program is None:
        sys.exit("Install MariaDB first: apt install mariadb-server-core, or brew install mariadb.")
    return Path(program).resolve().parents[1]


def installed(package: str) -> Path:
    # Not under the home folder, which the servers' account may be unable to enter.
    home = Path(tempfile.gettempdir(), f"qwen-assistant-programs-{getpass.getuser()}")
    home.mkdir(mode=0o755, exist_ok=True)
    if home.lstat().st_uid != os.geteuid():
        sys.exit(f"{home} belongs to another user. Set TMPDIR to a folder of your own.")
    prefix = home / package.replace("=", "-")
    if not (prefix / "complete").exists():
        installer = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
        if installer is None:
            sys.exit("Install micromamba, mamba or conda first: the servers come from conda-forge.")
        print(f"Installing {package} into {prefix}, once.", file=sys.stderr)
        shutil.rmtree(prefix, ignore_errors=True)
        command = [installer, "create", "-y", "-q", "-p", str(prefix), "--override-channels", "-c", "conda-forge"]
        # Older builds of PostgreSQL need tzdata, and do not say so.
        if subprocess.call([*command, package, "tzdata"], stdout=sys.stderr):
            sys.exit(f"{package} could not be installed.")
        (prefix / "complete").touch()
    return prefix


def free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return int(probe.getsockname()[1])


def stop(process: subprocess.Popen[bytes]) -> None:
    # The data is thrown away, so there is nothing to shut down in order.
    with suppress(ProcessLookupError):
        for ending in (signal.SIGQUIT, signal.SIGKILL):
            os.killpg(process.pid, ending)
            with suppress(subprocess.TimeoutExpired):
                process.wait(2)


def postgresql(server: Server) -> str:
    password = server.write("password", server.password)
    server.run("initdb", "-D", "data", "-U", "tester", "--pwfile", password, "-A", "scram-sha-256", "-E", "UTF8", "-N")
    server.run("postgres", "--single", "-D", "data", "postgres", text="CREATE DATABASE scratch")
    server.start("postgres", "-D", "data", "-h", HOST, "-p", server.port, "-k", "", "-F")
    server.wait_until(lambda: server.has_logged("ready to accept connections"))
    return server.url("postgresql")


def mysql(server: Server) -> str:
    account = f"CREATE USER tester IDENTIFIED BY '{server.password}';\nGRANT ALL ON *.* TO tester WITH GRANT OPTION;\n"
    script = server.write("init.sql", f"CREATE DATABASE scratch;\n{account}ALTER USER root@localhost ACCOUNT LOCK;\n")
    common = ("--no-defaults", f"--datadir={server.folder / 'data'}", "--innodb-flush-log-at-trx-commit=0")
    server.run("mysqld", *common, "--initialize-insecure")
    network = (f"--bind-address={HOST}", f"--port={server.port}", f"--socket={server.folder / 'socket'}")
    server.start("mysqld", *common, *network, "--loose-mysqlx=0", "--skip-log-bin", f"--init-file={script}")
    server.wait_until(server.greets)
    return server.url("mysql")


def mariadb(server: Server) -> str:
    account = f"GRANT ALL ON *.* TO tester IDENTIFIED BY '{server.password}' WITH GRANT OPTION;\n"
    script = server.write("init.sql", f"CREATE DATABASE scratch;\n{account}")
    common = ("--no-defaults", f"--datadir={server.folder / 'data'}", "--innodb-flush-log-at-trx-commit=0")
    server.run("mariadb-install-db", *common, "--skip-test-db", "--skip-name-resolve")
    network = (f"--bind-address={HOST}", f"--port={server.port}", f"--socket={server.folder / 'socket'}")
    server.start("mariadbd", *common, *network, "--character-set-server=utf8mb4", f"--init-file={script}")
    server.wait_until(server.greets)
    return server.url("mariadb")


def trino(server: Server) -> str:
    """A coordinator that does no work itself, and a worker that holds the tables in memory."""
    home = server.programs / "opt" / "trino-server"
    # With all fifty plugins it takes minutes to start.
    shutil.copytree(home / "plugin" / "memory", server.folder / "plugins" / "memory")
    server.write("catalog/memory.properties", "connector.name=memory\nmemory.max-data-per-node=512MB\n")
    nodes = {"coordinator": server.port, "worker": free_port()}
    for node, port in nodes.items():
        settings = {
            "coordinator": str(node == "coordinator").lower(),
            "node.id": node,
            "node.environment": "scratch",
            "node.bind-ip": HOST,
            "node.internal-address": HOST,
            "http-server.http.port": port,
            "http-server.log.enabled": "false",
            "discovery.uri": f"http://{HOST}:{server.port}",
            "plugin.dir": server.folder / "plugins",
            "catalog.config-dir": server.folder / "catalog",
        } | ({"node-scheduler.include-coordinator": "false"} if node == "coordinator" else {})
        config = server.write(f"{node}.properties", "".join(f"{key}={value}\n" for key, value in settings.items()))
        machine = ("-Xmx2G", "-XX:+UseG1GC", "-XX:TieredStopAtLevel=1", "-Djdk.attach.allowAttachSelf=true")
        server.start("java", *machine, f"-Dconfig={config}", "-cp", home / "lib" / "*", "io.trino.server.TrinoServer")

    def has_started(port: int) -> bool:
        with build_opener(ProxyHandler({})).open(f"http://{HOST}:{port}/v1/info", timeout=5) as reply:
            return not json.load(reply)["starting"]

    server.wait_until(lambda: all(map(has_started, nodes.values())))
    return f"trino://tester@{HOST}:{server.port}/memory/default"


STARTERS = {"postgresql": postgresql, "mysql": mysql, "mariadb": mariadb, "trino": trino}


def main() -> int:
    arguments = sys.argv[1:]
    split = arguments.index("--") if "--" in arguments else len(arguments)
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("servers", nargs="+", metavar="NAME[=VERSION]", help=", ".join(STARTERS))
    versions = dict(word.partition("=")[::2] for word in parser.parse_args(arguments[:split]).servers)
    if not set(versions) <= set(STARTERS) or versions.get("mariadb"):
        parser.error(f"choose from {', '.join(STARTERS)}; mariadb takes no version")
    command = arguments[split + 1 :]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        urls = " ".join(STARTERS[name](Server(name, version, stack)) for name, version in versions.items())
        if command:
            return subprocess.call(command, env=os.environ | {"QWEN_ASSISTANT_TEST_SERVERS": urls})
        print(f"export QWEN_ASSISTANT_TEST_SERVERS='{urls}'", flush=True)
        signal.pause()
    return 130


if __name__ == "__main__":
    sys.exit(main())
