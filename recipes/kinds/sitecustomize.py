"""Adds the packages of each prefix in $EBPYTHONPREFIXES to Python's path.

Unlike $PYTHONPATH, this reads their .pth files, and ranks them below a virtual environment's own
packages. They still rank above those that came with the interpreter.
"""

import os
import site
import sys


def _add(prefixes):
    base = getattr(sys, "real_prefix", None) or getattr(sys, "base_prefix", sys.prefix)
    builtin = [entry for entry in sys.path if entry.startswith(base + os.sep)]
    for prefix in prefixes:
        packages = os.path.join(prefix, "lib", "python%d.%d" % sys.version_info[:2], "site-packages")
        if os.path.isdir(packages):
            site.addsitedir(packages)
    sys.path.sort(key=lambda entry: entry in builtin)


if os.environ.get("EBPYTHONPREFIXES"):
    _add(filter(None, os.environ["EBPYTHONPREFIXES"].split(os.pathsep)))
