#!/usr/bin/env bash
# Usage: add-java.sh ARCHIVE JDK. Beside a release's archive, writes one that has its own Java.
set -euo pipefail

archive=$1
jdk=$2
result=${archive%.tar.gz}-linux-$(uname -m).tar.gz
work=$(mktemp -d "$archive.XXXXXX")
trap 'rm -rf "$work" "$result.part"' EXIT

tar -xzf "$archive" -C "$work"
release=$(ls "$work")
libexec=$work/$release/libexec

needed=$("$jdk/bin/jdeps" -J-XX:TieredStopAtLevel=1 --print-module-deps --ignore-missing-deps --multi-release 17 \
  --class-path "$libexec/lib/*" "$libexec/ladle.jar")
# jdeps cannot see what is looked up by name: elliptic curves for TLS, character sets, and Gson's allocator.
"$jdk/bin/jlink" -J-XX:TieredStopAtLevel=1 --add-modules "$needed,jdk.crypto.ec,jdk.charsets,jdk.unsupported" \
  --strip-java-debug-attributes --no-header-files --no-man-pages --output "$libexec/java"
# For starts with no archive of Ladle's classes. jlink's own option would write several.
"$libexec/java/bin/java" -Xshare:dump >/dev/null
# These may be this machine's authorities. The launcher names those of the machine that it runs on.
rm -f "$libexec/java/lib/security/cacerts"

tar -czf "$result.part" -C "$work" --owner=0 --group=0 --numeric-owner --mode=u+w,go=rX "$release"
mv "$result.part" "$result"
echo "Wrote $result"
