# The benchmark and some recipes' checks are in Python.
need_conda ruff
need_packages mypy
