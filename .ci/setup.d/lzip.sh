# shellcheck shell=bash
# Ladle has its own decoder, which the tests compare with the real one.
need_packages lzip
