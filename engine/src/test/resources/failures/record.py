#!/usr/bin/env python3
"""Runs the named cases of recorded.cases (or all) and keeps their output in recorded/."""

import os
import re
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
BUILT_IN_RULES = {
    "cc": "binary library toolchain toolchain_suite",
    "java": "binary import library package_configuration runtime toolchain",
}


def prepare_bazel(home: Path) -> None:
    """Bazel 4 would download these rule sets, which only pass calls on to its built-in rules."""
    flags = "--color=no --curses=no --spawn_strategy=local"
    for language, kinds in BUILT_IN_RULES.items():
        package = home / f"rules_{language}" / language
        package.mkdir(parents=True)
        (package.parent / "WORKSPACE").touch()
        (package / "BUILD").touch()
        names = [f"{language}_{kind}" for kind in kinds.split()]
        (package / "defs.bzl").write_text("".join(f"def {name}(**a):\n    native.{name}(**a)\n" for name in names))
        flags += f" --override_repository={package.parent.name}={package.parent}"
    (home / ".bazelrc").write_text(f"build {flags}\n")


def record(name: str, script: str) -> None:
    with tempfile.TemporaryDirectory() as home:
        folder = Path(home, "build")
        folder.mkdir()
        Path(home).chmod(0o755)
        prepare_bazel(Path(home))
        result = subprocess.run(
            ["unshare", "--net", "bash", "-c", script],
            cwd=folder,
            env={
                "PATH": os.environ["PATH"],
                "HOME": home,
                "TMPDIR": home,
                "USER": "builder",
                "NEWER": os.environ["NEWER"],
                "EASYBUILD_ALLOW_USE_AS_ROOT_AND_ACCEPT_CONSEQUENCES": "1",
                "LC_ALL": "C.UTF-8",
            },
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
    if result.returncode == 0:
        print(f"{name} did not fail:\n{result.stdout}", file=sys.stderr)
        return
    log = result.stdout.replace(home, "/scratch")
    log = re.sub(rf"\b{re.escape(socket.gethostname())}\b", "node1", log)
    log = re.sub(r"/(?:var/tmp|home|root)/[\w.-]+", "/opt", log)
    (HERE / "recorded" / f"{name}.log").write_text(log)


def main() -> None:
    for case in re.split(r"^=== ", (HERE / "recorded.cases").read_text(), flags=re.MULTILINE)[1:]:
        heading, *lines = case.splitlines()
        name = heading.split()[-1]
        if name in sys.argv[1:] or len(sys.argv) == 1:
            record(name, "\n".join(line for line in lines if not line.startswith(("error: ", "says: "))))


if __name__ == "__main__":
    main()
