# shellcheck shell=bash
# The tests cause real failures, compile HIP device code, and try CPU flags on real compilers.
need_packages pkg-config perl clang-19 clang-tools-19 lld-19 gcc-aarch64-linux-gnu gcc-powerpc64le-linux-gnu
