"""Adds the packages of each prefix in $EBPYTHONPREFIXES to Python's path.

Unlike $PYTHONPATH, this reads their .pth files, and ranks them below a virtual environment's own
packages. They still rank above those that came with the interpreter.

This also runs under Python 2.7.
"""

import os
import site
import sys

if os.environ.get("EBPYTHONPREFIXES"):
    _base = getattr(sys, "real_prefix", None) or getattr(sys, "base_prefix", sys.prefix)
    _builtin = [entry for entry in sys.path if entry.startswith(_base + os.sep)]
    _python = "python" + ".".join(map(str, sys.version_info[:2]))
    for _prefix in filter(None, os.environ["EBPYTHONPREFIXES"].split(os.pathsep)):
        _packages = os.path.join(_prefix, "lib", _python, "site-packages")
        if os.path.isdir(_packages):
            site.addsitedir(_packages)
    sys.path.sort(key=lambda entry: entry in _builtin)
