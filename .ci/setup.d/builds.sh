# shellcheck shell=bash disable=SC2154
# The tests run a real configure script, and installed scripts in several languages.
need_packages autoconf perl ruby
# Versions of make differ in how they join a jobserver.
for version in 4.2.1 4.3 4.4.1; do
  tools=$tools/make-$version need_conda "make=$version"
done
