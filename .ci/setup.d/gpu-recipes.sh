# shellcheck shell=bash
# The cures in the GPU recipes are tried on real Bazel, and on Boost with a compiler for POWER.
need_packages g++-powerpc64le-linux-gnu libboost-dev
need_conda bazel=7
# CUDA's recipe, which is tried on a stand-in for the installer, requires this.
need_packages libxml2
