"""Packages that are written twice, as a Ladle recipe and as an easyconfig of the same work."""

import hashlib
import io
import random
import tarfile
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

BuildSystem = Literal["make", "autotools", "cmake"]

MAKEFILE = """\
tiny: tiny.c
\tgcc -O2 -o tiny tiny.c
install: tiny
\tinstall -D tiny $(PREFIX)/bin/tiny
"""


@dataclass(frozen=True)
class Archive:
    file_name: str
    sha256: str
    url: str = "https://example.org/"


@dataclass(frozen=True)
class Package:
    """Both tools check that `product` exists and, if there is a `command`, that it runs."""

    name: str
    version: str
    archive: Archive
    build_system: BuildSystem = "make"
    product: str = "bin/tiny"
    command: str = "tiny"
    options: tuple[str, ...] = ()
    dependencies: tuple[str, ...] = ()

    @property
    def easyconfig_name(self) -> str:
        return f"{self.name}-{self.version}.eb"

    def recipe(self) -> str:
        lines = [
            f"recipe '{self.name}', '{self.version}'",
            "about 'A package for the benchmark', homepage: 'https://example.org'",
            f"source '{self.archive.url}{self.archive.file_name}', sha256: '{self.archive.sha256}'",
            *(f"dep '{name}/1.0'" for name in self.dependencies),
        ]
        if self.build_system == "make":
            lines += [
                "step('build') { run 'make', \"-j${jobs}\" }",
                "step('install') { run 'make', 'install', \"PREFIX=${prefix}\" }",
            ]
        else:
            lines += [f"{self.build_system} {{", f"    args {repr(list(self.options))[1:-1]}", "}"]
        lines += ["check {", f"    files '{self.product}'"]
        if self.command:
            lines.append(f"    run {repr(self.command.split())[1:-1]}")
        return "\n".join([*lines, "}", ""])

    def easyconfig(self) -> str:
        parameters: dict[str, object] = {
            "easyblock": "CMakeMake" if self.build_system == "cmake" else "ConfigureMake",
            "name": self.name,
            "version": self.version,
            "homepage": "https://example.org",
            "description": "A package for the benchmark",
            "toolchain": {"name": "system", "version": "system"},
            "sources": [self.archive.file_name],
            "checksums": [self.archive.sha256],
            "dependencies": [(name, "1.0") for name in self.dependencies],
            "sanity_check_paths": {"files": [self.product], "dirs": []},
            "sanity_check_commands": [self.command] if self.command else [],
        }
        if self.build_system == "make":
            parameters |= {"skipsteps": ["configure"], "installopts": "PREFIX=%(installdir)s"}
        else:
            parameters["configopts"] = " ".join(self.options)
        return "".join(f"{key} = {value!r}\n" for key, value in parameters.items())


def write(packages: list[Package], folder: Path) -> None:
    """Lays each kind out as its own tool's shipped tree is."""
    for package in packages:
        name = package.name
        for path, text in (
            (folder / "recipes" / name / f"{name}-{package.version}.groovy", package.recipe()),
            (folder / "easyconfigs" / name[0].lower() / name / package.easyconfig_name, package.easyconfig()),
        ):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)


def tiny_archive(sources: Path) -> Archive:
    path = sources / "tiny-1.0.tar.gz"
    with tarfile.open(path, "w:gz") as archive:
        for name, text in (("Makefile", MAKEFILE), ("tiny.c", "int main(void) { return 0; }\n")):
            entry = tarfile.TarInfo(f"tiny-1.0/{name}")
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    return Archive(path.name, hashlib.sha256(path.read_bytes()).hexdigest())


def name_of(number: int) -> str:
    return f"pkg{number:05}"


def chain(length: int, archive: Archive) -> list[Package]:
    return [Package(name_of(n), "1.0", archive, dependencies=(name_of(n - 1),) if n else ()) for n in range(length)]


def graph(size: int, archive: Archive) -> list[Package]:
    """The first package needs all others: a ternary tree, with one more seeded edge from each fork."""
    chance = random.Random(size)
    packages = []
    for n in range(size):
        needs = {child for child in range(3 * n + 1, 3 * n + 4) if child < size}
        if needs:
            needs.add(chance.randrange(min(needs), size))
        packages.append(Package(name_of(n), "1.0", archive, dependencies=tuple(map(name_of, sorted(needs)))))
    return packages


def real_packages() -> list[Package]:
    """Debian's source archive has these very files. Options pin what the tools' defaults differ in."""
    autotools = ("CFLAGS=-O2",)
    cmake = (
        "-DCMAKE_BUILD_TYPE=None",
        "-DCMAKE_C_FLAGS=-O2",
        "-DCMAKE_CXX_FLAGS=-O2",
        "-DCMAKE_INSTALL_LIBDIR=lib",
        "-DBUILD_SHARED_LIBS=ON",
    )
    # fmt: off
    return [
        Package("LZO", "2.10", Archive(
            "lzo-2.10.tar.gz", "c0f892943208266f9b6543b3ae308fab6284c5c90e627931446fb49b4221a072",
            "https://www.oberhumer.com/opensource/lzo/download/"),
            "autotools", "lib/liblzo2.a", "", autotools),
        Package("libev", "4.33", Archive(
            "libev-4.33.tar.gz", "507eb7b8d1015fbec5b935f34ebed15bf346bed04a11ab82b8eee848c4205aea",
            "http://dist.schmorp.de/libev/Attic/"),
            "autotools", "lib/libev.so", "", autotools),
        Package("byacc", "20241231", Archive(
            "byacc-20241231.tgz", "192c2fae048d4e7f514ba451627f9c4e612765099f819c19191f9fde3e609673",
            "https://invisible-island.net/archives/byacc/"),
            "autotools", "bin/yacc", "yacc -V", autotools),
        Package("libtasn1", "4.20.0", Archive(
            "libtasn1-4.20.0.tar.gz", "92e0e3bd4c02d4aeee76036b2ddd83f0c732ba4cda5cb71d583272b23587a76c",
            "https://ftp.gnu.org/gnu/libtasn1/"),
            "autotools", "lib/libtasn1.so", "asn1Parser --version", (*autotools, "--disable-doc")),
        Package("gflags", "2.2.2", Archive(
            "v2.2.2.tar.gz", "34af2f15cf7367513b352bdcd2493ab14ce43692d2dcd9dfc499492966c64dcf",
            "https://github.com/gflags/gflags/archive/"),
            "cmake", "lib/libgflags.so", "", (*cmake, "-DREGISTER_INSTALL_PREFIX=OFF")),
        Package("Jansson", "2.14", Archive(
            "v2.14.tar.gz", "c739578bf6b764aa0752db9a2fdadcfe921c78f1228c7ec0bb47fa804c55d17b",
            "https://github.com/akheron/jansson/archive/"),
            "cmake", "lib/libjansson.a", "", (*cmake, "-DJANSSON_BUILD_DOCS=OFF", "-DJANSSON_WITHOUT_TESTS=ON")),
        Package("pugixml", "1.14", Archive(
            "v1.14.tar.gz", "610f98375424b5614754a6f34a491adbddaaec074e9044577d965160ec103d2e",
            "https://github.com/zeux/pugixml/archive/"),
            "cmake", "lib/libpugixml.so", "", cmake),
        Package("cglm", "0.9.6", Archive(
            "v0.9.6.tar.gz", "be5e7d384561eb0fca59724a92b7fb44bf03e588a7eae5123a7d796002928184",
            "https://github.com/recp/cglm/archive/refs/tags/"),
            "cmake", "lib/libcglm.so", "", cmake),
    ]
    # fmt: on
