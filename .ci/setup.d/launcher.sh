# shellcheck shell=bash
# The launcher is tried with a Java and a Maven that are too old, as clusters have them.
need_conda openjdk=11
need_conda maven=3.5.0 --no-deps
