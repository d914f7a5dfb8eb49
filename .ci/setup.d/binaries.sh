# shellcheck shell=bash
need_packages openssh-client nginx-light docker-registry skopeo zstd
