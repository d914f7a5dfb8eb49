# shellcheck shell=bash
# The kinds for Rust and Go build toy packages, and OpenSSL's wrapper links to the host's.
need_packages cargo golang-go libssl-dev openssl pkg-config
