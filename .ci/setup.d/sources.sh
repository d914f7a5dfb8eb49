# shellcheck shell=bash
# The tests compare Ladle with the real archivers and GNU patch, and sign an apt repository.
need_packages bzip2 xz-utils zstd zip unzip patch gpg gpg-agent
