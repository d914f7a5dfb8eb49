# shellcheck shell=bash
need_packages bubblewrap iproute2
