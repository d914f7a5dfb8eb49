"""Fails for an installed package with the version 0.0.0, or that lacks what it requires.

Usage: SITE-PACKAGES [--requirements] [NAME that may have that version]...
"""

import os
import re
import subprocess
import sys


def canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def installed(folder: str) -> "dict[str, str]":
    entries = os.listdir(folder) if os.path.isdir(folder) else []
    found = (re.match(r"([^-]+)-([^-]+)(-.*)?\.(dist-info|egg-info|egg)$", e) for e in entries)
    return {canonical(each.group(1)): each.group(2) for each in found if each}


def unmet(names: "dict[str, str]") -> "list[str]":
    """The host's own packages may be broken too, which is not this installation's fault."""
    answer = subprocess.run([sys.executable, "-m", "pip", "check"], stdout=subprocess.PIPE)
    lines = answer.stdout.decode().splitlines()
    return [line for line in lines if canonical(line.split(" ")[0]) in names]


packages = installed(sys.argv[1])
excused = {canonical(name) for name in sys.argv[2:]}
faults = [
    f"{name} has the version 0.0.0; mend its build, or list it in unversioned_packages"
    for name, version in sorted(packages.items())
    if version == "0.0.0" and name not in excused
]
if "--requirements" in sys.argv:
    faults += unmet(packages)
sys.exit("\n".join(f"error: {fault}" for fault in faults) or None)
