"""A folder in which both tools work, and the timing of commands there."""

import json
import os
import shlex
import shutil
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

LADLE = Path(__file__).resolve().parents[2] / "ladle"

# Runs a command, and prints the largest resident size of any one process under it.
PEAK_MEMORY = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1], shell=True, stdout=subprocess.DEVNULL, check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)

# With no network EasyBuild would wait for a download of config.guess, which is not the work to time.
EASYBUILD_HOOKS = """\
def start_hook(*args, **kwargs):
    from easybuild.easyblocks.generic import configuremake
    configuremake.obtain_config_guess = lambda **kwargs: None
"""

NGINX = """\
daemon off; master_process off; pid nginx.pid; error_log /dev/null; events {{}}
http {{
  access_log off; sendfile on;
  client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
  server {{ listen 127.0.0.1:{port}; root {root}; }}
}}
"""


class BenchmarkError(Exception):
    """A command failed, or did not do the work that was to be timed."""


@dataclass(frozen=True)
class Command:
    """Shell text to time, and text to run untimed before each run."""

    text: str
    prepare: str = "true"


@dataclass(frozen=True)
class Timing:
    command: str
    median: float
    times: list[float]


class Bench:
    """`ladle` and `eb` here read recipes/ and easyconfigs/, and install in ladle/ and eb/."""

    def __init__(self, folder: Path, sources: Path, runs: int, public_easyconfigs: Path | None) -> None:
        self.folder = folder
        self.sources = sources
        self.runs = runs
        self.public_easyconfigs = public_easyconfigs
        folder.mkdir(parents=True)
        (folder / "hooks.py").write_text(EASYBUILD_HOOKS)
        (folder / "empty.toml").touch()
        jobs = str(len(os.sched_getaffinity(0)))
        self.environment = {
            name: value for name, value in os.environ.items() if not name.startswith(("EASYBUILD_", "EBROOT"))
        } | {
            "PATH": f"{LADLE.parent}:{os.environ['PATH']}",
            "MODULEPATH": "",
            "LADLE_CLASS_DATA": "true",
            "LADLE_CONFIG": f"{folder}/empty.toml",
            "LADLE_SITE_CONFIG": f"{folder}/empty.toml",
            "LADLE_PREFIX": f"{folder}/ladle",
            "LADLE_RECIPES": f"{folder}/recipes",
            "LADLE_SOURCES_DIR": str(sources),
            "LADLE_CACHE_DIR": f"{folder}/cache",
            "LADLE_JOBS": jobs,
            "LADLE_CPU": "generic",
            "EASYBUILD_PREFIX": f"{folder}/eb",
            "EASYBUILD_ROBOT_PATHS": f"{folder}/easyconfigs",
            "EASYBUILD_SOURCEPATH": str(sources),
            "EASYBUILD_HOOKS": f"{folder}/hooks.py",
            "EASYBUILD_TMPDIR": f"{folder}/tmp",
            "EASYBUILD_PARALLEL": jobs,
            "EASYBUILD_ALLOW_USE_AS_ROOT_AND_ACCEPT_CONSEQUENCES": "1",
        }
        self.offline = _offline_prefix()

    def run(self, text: str) -> str:
        return self._output([*self.offline, "sh", "-c", text])

    def expect(self, text: str, word: str, at_least: int) -> None:
        """Proves that a command does the work, by the lines of its output that hold a word."""
        found = sum(word in line for line in self.run(text).splitlines())
        if found < at_least:
            raise BenchmarkError(f"`{text}` printed {found} lines with '{word}', not {at_least}")

    def fetch(self, specs: list[str]) -> list[Path]:
        """The one thing that uses the network. EasyBuild finds the files at the top of the folder."""
        cache = f"--cache-dir={self.sources}/cache"
        fetched = json.loads(self._output([str(LADLE), "fetch", "--json", cache, *specs]))
        files = []
        for source in fetched["sources"]:
            files.append(self.sources / source["file"])
            if not files[-1].exists():
                os.link(source["path"], files[-1])
        return files

    def time(self, *commands: Command) -> list[Timing]:
        results = self.folder / "hyperfine.json"
        argv = ["hyperfine", "--style=none", "--runs=1", f"--export-json={results}"]
        for command in commands:
            argv += ["--prepare", command.prepare]
        times: list[list[float]] = [[] for _ in commands]
        # In turns, since a shared machine's speed drifts.
        for _ in range(self.runs):
            self._output([*self.offline, *argv, *(command.text for command in commands)])
            for taken, result in zip(times, json.loads(results.read_text())["results"], strict=True):
                taken += result["times"]
        return [Timing(command.text, median(taken), taken) for command, taken in zip(commands, times, strict=True)]

    @contextmanager
    def serving(self, folder: str) -> Iterator[str]:
        """Gives the URL of a folder under nginx. Meanwhile commands have the host's loopback."""
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        (self.folder / "nginx.conf").write_text(NGINX.format(port=port, root=self.folder / folder))
        offline, self.offline = self.offline, []
        with subprocess.Popen(["/usr/sbin/nginx", "-e", "stderr", "-p", self.folder, "-c", "nginx.conf"]) as server:
            try:
                self.run(f"curl -s --retry 5 --retry-connrefused http://127.0.0.1:{port}/")
                yield f"http://127.0.0.1:{port}"
            finally:
                server.terminate()
                self.offline = offline

    def peak_megabytes(self, command: Command) -> int:
        self.run(command.prepare)
        return int(self._output([*self.offline, "python3", "-c", PEAK_MEMORY, command.text])) * 1024 // 10**6

    def _output(self, argv: list[str]) -> str:
        done = subprocess.run(
            argv, cwd=self.folder, env=self.environment, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        if done.returncode != 0:
            raise BenchmarkError(f"{shlex.join(argv)} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
        return done.stdout


def _offline_prefix() -> list[str]:
    """Cuts a command off from the network, where the kernel lets this user do so."""
    if shutil.which("unshare"):
        for prefix in (["unshare", "--net"], ["unshare", "--net", "--map-root-user"]):
            if subprocess.run([*prefix, "true"], capture_output=True).returncode == 0:
                return prefix
    return []
