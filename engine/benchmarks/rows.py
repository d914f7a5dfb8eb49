"""The rows of the benchmark. Each sets its work up, proves that it is done, and times it."""

import shlex
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import twins
from bench import Bench, Command, Timing

MOST_MEGABYTES = 300
BIOCONDUCTOR = "R-bundle-Bioconductor-3.20-foss-2024a-R-4.4.2.eb"
TOP = twins.name_of(0)
LLVM = twins.Archive(
    "llvm-toolchain-19_19.1.7.orig.tar.xz", "ae498f3bc58ae2d9f64ef5f0c035c4240152bf015a5b7738b15c22e93bdc97ce"
)


@dataclass(frozen=True)
class Result:
    """The target is met when `ladle` takes at most `allowed` times as long as `other`."""

    work: str
    ladle: Timing
    other: Timing
    other_name: str
    allowed: float
    megabytes: int | None = None

    @property
    def ratio(self) -> float:
        return self.ladle.median / self.other.median

    @property
    def met(self) -> bool:
        return self.ratio <= self.allowed and (self.megabytes or 0) < MOST_MEGABYTES


def versus_eb(bench: Bench, work: str, ladle: Command, eb: Command, allowed: float) -> Result:
    ours, theirs = bench.time(ladle, eb)
    return Result(work, ours, theirs, "eb", allowed)


def tenfold(bench: Bench, work: str, small: Command, large: Command) -> Result:
    theirs, ours = bench.time(small, large)
    return Result(work, ours, theirs, "a tenth", 10, bench.peak_megabytes(large))


def plan(bench: Bench) -> list[Result]:
    twins.write(twins.graph(200, twins.tiny_archive(bench.sources)), bench.folder)
    ladle, eb = Command(f"ladle plan {TOP}"), Command(f"eb {TOP}-1.0.eb -D --robot")
    bench.expect(ladle.text, "pkg", 200)
    bench.expect(eb.text, "(module: pkg", 200)
    warm, cold, theirs = bench.time(ladle, replace(ladle, prepare="rm -rf cache"), eb)
    return [
        Result("Plan 200 recipes, caches warm", warm, theirs, "eb", 1 / 8),
        Result("Plan 200 recipes, never evaluated before", cold, theirs, "eb", 1 / 2),
    ]


def bioconductor(bench: Bench) -> list[Result]:
    assert bench.public_easyconfigs
    folder = shlex.quote(str(bench.public_easyconfigs.resolve()))
    ladle = Command(f"LADLE_RECIPES={folder} ladle plan {BIOCONDUCTOR}")
    eb = Command(f"EASYBUILD_ROBOT_PATHS={folder} eb {BIOCONDUCTOR} -D --robot")
    bench.expect(ladle.text, "/", 192)
    bench.expect(eb.text, "(module: ", 192)
    (bench.folder / "policy.groovy").write_text(two_hundred_rules(bench.public_easyconfigs))
    ruled = Command(f"{ladle.text} --policy policy.groovy --cache-dir ruled-cache")
    bench.expect(ruled.text, "/", 192)
    warm, with_rules, cold, theirs = bench.time(ladle, ruled, replace(ladle, prepare="rm -rf cache"), eb)
    return [
        Result("Plan Bioconductor's 192 modules, warm", warm, theirs, "eb", 1 / 8),
        Result("Plan Bioconductor's 192 modules, with an empty cache folder", cold, theirs, "eb", 1 / 5),
        Result("The warm plan under 200 rules", with_rules, warm, "no rules", 1.2),
    ]


def two_hundred_rules(easyconfigs: Path) -> str:
    """Rules of each sort for real packages, and two that reach every package."""
    forms = (
        "amend('{}') {{ module {{ setenv 'SITE_NOTE', \"${{name}}\" }} }}",
        "amend('{}', versions: '1..') {{ step('acl') {{ run 'setfacl', '-R', '-m', 'g:staff:rX', prefix }} }}",
        "options '{}', maxparallel: 4",
        "swap '{0}/0.0.1', with: '{0}/0.0.2'",
        "forbid '{}/0.0.3', because: 'it is too old'",
    )
    names = sorted(folder.name for folder in easyconfigs.glob("l/*"))[-198:]
    rules = [forms[index % len(forms)].format(name) for index, name in enumerate(names)]
    return "\n".join([*rules, "amend('*') { module { message 'Ask the help desk' } }", "options '*', maxparallel: 4"])


def chain(bench: Bench) -> list[Result]:
    packages = twins.chain(20, twins.tiny_archive(bench.sources))
    twins.write(packages, bench.folder)
    ladle, eb = f"ladle install {packages[-1].name}", f"eb {packages[-1].easyconfig_name} --robot"
    bench.run(f"ladle plan {packages[-1].name}")
    install = versus_eb(
        bench, "Install a chain of 20 tiny packages", Command(ladle, "rm -rf ladle"), Command(eb, "rm -rf eb"), 1 / 8
    )
    bench.expect("ls ladle/modules/all/*/*.lua eb/modules/all/*/*.lua", "pkg", 40)
    # Ladle runs no checks when it regenerates, so EasyBuild is spared its own.
    files = " ".join(package.easyconfig_name for package in packages)
    regenerate = versus_eb(
        bench,
        "Regenerate their 20 modules",
        Command("ladle module --all", "rm ladle/modules/all/*/*.lua"),
        Command(f"eb --module-only --rebuild --skip-sanity-check --robot {files}", "rm eb/modules/all/*/*.lua"),
        1 / 15,
    )
    bench.expect("ls ladle/modules/all/*/*.lua eb/modules/all/*/*.lua", "pkg", 40)
    return [install, regenerate, versus_eb(bench, "Install what is installed", Command(ladle), Command(eb), 1 / 2)]


def search(bench: Bench) -> list[Result]:
    twins.write(twins.graph(1000, twins.tiny_archive(bench.sources)), bench.folder)
    ladle, eb = Command("ladle search pkg0015"), Command("eb --search pkg0015")
    for command in (ladle, eb):
        bench.expect(command.text, "pkg0015", 10)
    return [versus_eb(bench, "Search 1,000 recipes", ladle, eb, 1 / 2)]


def real(bench: Bench) -> list[Result]:
    packages = twins.real_packages()
    twins.write(packages, bench.folder)
    names = [package.name for package in packages]
    bench.fetch(names)
    result = versus_eb(
        bench,
        "Eight real Autotools and CMake packages",
        Command(f"ladle install {' '.join(names)}", "rm -rf ladle"),
        Command(f"eb {' '.join(package.easyconfig_name for package in packages)}", "rm -rf eb"),
        1 / 1.4,
    )
    bench.expect("ls ladle/modules/all/*/*.lua eb/modules/all/*/*.lua", ".lua", 16)
    return [result]


def scripted(bench: Bench, name: str, script: str, source: str = "") -> None:
    """Writes a recipe, with no twin, whose one step runs a script and leaves a file."""
    (bench.folder / "recipes").mkdir(exist_ok=True)
    run = f"run 'sh', '-c', '{script}'" if script else ""
    (bench.folder / "recipes" / f"{name}-1.0.groovy").write_text(
        f"recipe '{name}', '1.0'\n{source}\n"
        f"step('install') {{\n{run}\nwrite prefix / 'bin/done', 'done'\n}}\n"
        "check { files 'bin/done' }\n"
    )


def unpack(bench: Bench) -> list[Result]:
    """A whole install is timed, since Ladle has no command that only unpacks."""
    source = f"source 'https://example.org/{LLVM.file_name}', sha256: '{LLVM.sha256}'"
    scripted(bench, "unpack", "test -f llvm/CMakeLists.txt", source)
    archive = shlex.quote(str(bench.fetch(["unpack"])[0]))
    # Deleting 140,000 files would keep the disk busy during the next run.
    clean = 'mkdir -p ladle tree; mv ladle tree "$(mktemp -d earlier.XXXXXX)"; mkdir tree; sync -f .'
    ours, theirs = bench.time(
        Command("ladle install --keep-build unpack", clean),
        Command(f"sha256sum {archive} && tar -xf {archive} -C tree", clean),
    )
    return [Result("Verify and unpack LLVM's .tar.xz", ours, theirs, "sha256sum, tar", 1)]


def scale(bench: Bench) -> list[Result]:
    archive = twins.tiny_archive(bench.sources)

    def over(size: int, arguments: str, lines: int) -> Command:
        twins.write(twins.graph(size, archive), bench.folder / str(size))
        text = f"LADLE_RECIPES={size}/recipes LADLE_CACHE_DIR={size}/cache ladle {arguments}"
        bench.expect(text, "pkg", lines)
        return Command(text)

    def printing(megabytes: int) -> Command:
        line = "gcc -O2 -Wall -Iinclude -c src/module.c -o build/module.o"
        scripted(bench, f"log{megabytes}", f"yes -- {line} | head -c {megabytes}000000")
        return Command(f"ladle install log{megabytes}", "rm -rf ladle")

    small, large = over(200, f"plan {TOP}", 200), over(2000, f"plan {TOP}", 2000)
    return [
        tenfold(bench, "Plan 2,000 recipes, caches warm", small, large),
        tenfold(
            bench,
            "Plan 2,000 recipes, never evaluated before",
            replace(small, prepare="rm -rf 200/cache"),
            replace(large, prepare="rm -rf 2000/cache"),
        ),
        tenfold(bench, "Search 10,000 recipes", over(1000, "search pkg0015", 10), over(10000, "search pkg0015", 10)),
        tenfold(bench, "Install with a log of 200 MB", printing(20), printing(200)),
    ]


def receipts(bench: Bench) -> list[Result]:
    names = [twins.name_of(n) for n in range(1000)]
    for name in names:
        scripted(bench, name, "")
    bench.run(f"ladle install {' '.join(names)}")
    bench.expect("ladle list", "pkg", 1000)
    ours, theirs = bench.time(Command("ladle module --all"), Command("ladle list"))
    rewritten = bench.time(Command("ladle module --all", "rm ladle/modules/all/*/*.lua"))[0]
    bench.expect("ls ladle/modules/all/*/*.lua", "pkg", 1000)
    return [
        Result("module --all over 1,000 receipts, none changed", ours, theirs, "ladle list", 3),
        Result("module --all over 1,000 receipts, all written", rewritten, theirs, "ladle list", 3),
    ]


def sync(bench: Bench) -> list[Result]:
    def over(size: int) -> Command:
        """Each package needs one of the first tenth."""
        names = [twins.name_of(n) for n in range(size)]
        for n, name in enumerate(names):
            scripted(bench, name, "", f"dep '{names[n // 10]}/1.0'" if n else "")
        (bench.folder / f"{size}.toml").write_text(f"prefix = 'tree{size}'\nspecs = {names}\n")
        text = f"ladle sync {size}.toml"
        bench.expect(text, "installed", size)
        bench.expect(text, "nothing to do", 1)
        return Command(text)

    small = over(1000)
    ours, theirs = bench.time(small, Command("ladle list --prefix tree1000"))
    return [
        Result("Sync 1,000 installations, nothing to do", ours, theirs, "ladle list", 3),
        tenfold(bench, "Sync 10,000 installations, nothing to do", small, over(10000)),
    ]


def binaries(bench: Bench) -> list[Result]:
    """The files are pieces of this host's libraries, so that they compress as software does."""
    names = [twins.name_of(n) for n in range(8)]
    for n, name in enumerate(names):
        pieces = f"tar -cf - /usr/lib | tail -c +{n * 135}000002 | head -c 135000000 | split -a 3 -b 64K - $0/bin/"
        needs = f"dep '{names[(n - 1) // 2]}/1.0'" if n else ""
        scripted(bench, name, f"mkdir $0/bin; {pieces}', prefix, '", needs)
    bench.run(
        f"ssh-keygen -q -t ed25519 -N '' -f key; echo us $(cat key.pub) > signers; ladle install {' '.join(names)}"
    )
    bench.run("ladle push --all --to www --key key; test $(du -sb ladle/software | cut -f1) -gt 1000000000")
    with bench.serving("www") as url:
        ladle = f"ladle install {' '.join(names)} --binary-only --binary-cache {url} --trusted-keys signers"
        peer = (
            f"cd www; for a in v1/*/*/*.zst; do mkdir -p ../tar/$a; curl -sf {url}/$a | tar --zstd -xC ../tar/$a; done"
        )
        command = Command(ladle, "rm -rf ladle; sync")
        ours, theirs = bench.time(command, Command(peer, "rm -rf tar; sync"))
        bench.run("ladle verify")
        megabytes = bench.peak_megabytes(command)
    return [Result("Install 1 GB of binaries from a web server", ours, theirs, "curl | tar", 1.5, megabytes)]


@dataclass(frozen=True)
class Row:
    measure: Callable[[Bench], list[Result]]
    usual_runs: int
    needs_eb: bool


ROWS = {
    "plan": Row(plan, 5, True),
    "bioconductor": Row(bioconductor, 5, True),
    "chain": Row(chain, 5, True),
    "search": Row(search, 5, True),
    "real": Row(real, 2, True),
    "unpack": Row(unpack, 3, False),
    "scale": Row(scale, 3, False),
    "receipts": Row(receipts, 5, False),
    "sync": Row(sync, 5, False),
    "binaries": Row(binaries, 5, False),
}
