#!/usr/bin/env python3
"""Sets up .venv the first time, then runs the assistant in it: `python3 run.py ask "..."`, or `python3 run.py test`."""

from __future__ import annotations

import ast
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# uv is several times as fast as pip, but does not read pip's settings. It has these variables for them.
UV_VARIABLES = {
    "index-url": "UV_DEFAULT_INDEX",
    "extra-index-url": "UV_EXTRA_INDEX_URL",
    "find-links": "UV_FIND_LINKS",
    "trusted-host": "UV_INSECURE_HOST",
    "constraint": "UV_CONSTRAINT",
    "cert": "SSL_CERT_FILE",
    "client-cert": "SSL_CLIENT_CERT",
    "timeout": "UV_HTTP_TIMEOUT",
    "default-timeout": "UV_HTTP_TIMEOUT",
    "retries": "UV_HTTP_RETRIES",
    "no-cache-dir": "UV_NO_CACHE",
}
# These do not bear on what is installed, or from where. With any other setting, pip does the work.
IGNORED_PIP_SETTINGS = {
    *("break-system-packages", "cache-dir", "disable-pip-version-check", "no-color", "no-input"),
    *("no-warn-script-location", "progress-bar", "quiet", "require-virtualenv", "root-user-action", "verbose"),
}


def pip_settings(listing: str) -> dict[str, str]:
    """Those that apply to `pip install`, from what `pip config list` prints."""
    lines = [line.partition("=") for line in listing.splitlines()]
    return {
        name[len(section) :]: value
        for section in ("global.", "install.", ":env:.")
        for name, _, written in lines
        if name.startswith(section) and (value := ast.literal_eval(written).strip())
    }


def uv_variables(settings: dict[str, str]) -> dict[str, str] | None:
    """None where uv cannot follow all of pip's settings."""
    if settings.keys() - UV_VARIABLES.keys() - IGNORED_PIP_SETTINGS:
        return None
    settings = settings | {"constraint": f"constraints.txt {settings.get('constraint', '')}"}
    for name in settings.keys() & {"extra-index-url", "find-links", "trusted-host", "constraint"}:
        settings[name] = ("," if name == "find-links" else " ").join(settings[name].split())
    if "no-cache-dir" in settings:
        settings["no-cache-dir"] = "1"
    # As pip does: the best version of any index, and the system's certificates.
    like_pip = {"UV_INDEX_STRATEGY": "unsafe-best-match", "UV_SYSTEM_CERTS": "1"}
    return like_pip | {variable: settings[name] for name, variable in UV_VARIABLES.items() if name in settings}


def run_installer(uv: dict[str, str] | None, *arguments: str, may_fail: bool = False) -> bool:
    """Installs with uv, given its variables, or else with pip."""
    if uv is None:
        command = ["pip", "install", "--quiet", "-c", "constraints.txt"]
    else:
        command = ["uv", "pip", "install", "--quiet", "--python", str(PYTHON)]
    output = subprocess.DEVNULL if may_fail else sys.stderr
    variables = {**os.environ, **(uv or {})}
    return not subprocess.call(
        [str(PYTHON), "-m", *command, *arguments], cwd=ROOT, env=variables, stdout=output, stderr=output
    )


def torch_requests(uv: dict[str, str] | None) -> list[list[str]]:
    """What to ask the installer for, in turn, to get a torch that suits this machine."""
    (pinned,) = (line for line in (ROOT / "constraints.txt").read_text().splitlines() if line.startswith("torch=="))
    if sys.platform != "linux" or shutil.which("nvidia-smi"):
        return [[pinned]]
    # The usual build for Linux brings several GB of CUDA. PyTorch's own index has the other, but whoever has named an
    # index means that one to be used.
    may_ask_pytorch = uv is not None and "UV_DEFAULT_INDEX" not in uv
    return [[f"{pinned}+cpu"], *[[pinned, "--torch-backend=cpu"]] * may_ask_pytorch]


def install_packages(uv: dict[str, str] | None, with_tests: bool) -> bool:
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = project["dependencies"] + project["optional-dependencies"]["dev"] * with_tests
    requests = torch_requests(uv)
    if not any(run_installer(uv, "--no-deps", "--only-binary=:all:", *each, may_fail=True) for each in requests):
        print("No suitable torch was found, so NumPy will embed documents. See docs/installing.md.", file=sys.stderr)
        wanted = [requirement for requirement in wanted if not requirement.startswith("sentence-transformers")]
    # A release with a wheel is taken before a newer one that would need a compiler.
    binary = "--prefer-binary" if uv is None else "--only-binary=:all:"
    # Python compiles the few modules that are used as it imports them, unless it may not keep the result.
    compiling = ["--compile-bytecode"] * (uv is not None and sys.dont_write_bytecode)
    return run_installer(uv, binary, *wanted) and run_installer(uv, "--no-deps", *compiling, "-e", ".")


def has_pip() -> bool:
    try:
        return not subprocess.run([str(PYTHON), "-m", "pip", "--version"], capture_output=True).returncode
    except OSError:
        return False


def install(with_tests: bool) -> None:
    stamp = ENVIRONMENT / "installed"
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(recipe + bytes(ROOT)).hexdigest()
    wanted = digest + " with tests" * with_tests
    found = stamp.read_text() if PYTHON.exists() and stamp.exists() else ""
    if found.startswith(wanted):
        return
    what = "the test tools" if found == digest else "the assistant"
    print(f"Installing {what} into .venv, once. This takes a minute or two.", file=sys.stderr)
    # One that works is kept, since a running app may be using its Python.
    if not has_pip():
        venv.create(ENVIRONMENT, clear=not PYTHON.exists(), symlinks=os.name != "nt", with_pip=True)
    listing = subprocess.run([str(PYTHON), "-m", "pip", "config", "list"], capture_output=True, text=True).stdout
    uv = uv_variables(pip_settings(listing))
    has_uv = uv is not None and run_installer(None, "--only-binary=:all:", "uv>=0.14", may_fail=True)
    if not (has_uv and install_packages(uv, with_tests)):
        if has_uv:
            print("uv could not install it. Trying pip, which takes a few minutes.", file=sys.stderr)
        if not install_packages(None, with_tests):
            sys.exit("The installation failed; see pip's message above.")
    stamp.write_text(wanted)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what an older Python would run
        sys.exit("Qwen Assistant needs Python 3.11 or newer.")
    arguments = sys.argv[1:] or ["chat"]
    install(with_tests=arguments[0] == "test")
    if arguments[0] == "test":
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", *arguments[1:]]
    else:
        command = [str(PYTHON), "-m", "qwen_assistant", *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
