# shellcheck shell=bash
# The tests build real projects with each generic easyblock.
need_packages meson ninja-build patch perl python3-pip python3-setuptools python3-wheel r-base-core scons
