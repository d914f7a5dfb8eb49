#!/bin/sh
# Fills a prefix with links to the host's OpenSSL. With --if-there, it is no error to find none.
# Usage: PREFIX SERIES OLDEST-VERSION [--if-there]
set -eu
prefix=$1 series=$2 oldest=$3 optional=${4:-}

# Red Hat installs a second series beside its own, as openssl11 or openssl3.
other=openssl$(echo "$series" | tr -d .)

lacks() {
  if [ -n "$optional" ]; then
    echo "The host has no $1, so OpenSSL is built from its sources."
    exit 0
  fi
  echo "error: the host has no $1; install it, or set wrap_system_openssl to false" >&2
  exit 1
}

fits() {
  case $1 in
  "$series".*) printf '%s\n' "$oldest" "$1" | sort -C -V ;;
  *) false ;;
  esac
}

program=
for name in "$other" openssl; do
  version=$("$name" version 2>/dev/null | cut -d ' ' -f 2)
  if fits "$version"; then
    program=$(command -v "$name")
    break
  fi
done
[ -n "$program" ] || lacks "openssl of the series $series, from $oldest on"

# The program's own libraries are sure to be of its version.
libraries=$(ldd "$program" | awk '$1 ~ /^lib(ssl|crypto)\.so/ { print $3 }')
[ "$(echo "$libraries" | wc -l)" = 2 ] || lacks "shared libraries of OpenSSL $version"

searched=$("${CC:-cc}" -E -v -x c /dev/null 2>&1 | sed -n '/^#include </,/^End of/s/^ //p')
headers=
for root in $searched; do
  for folder in "$root/$other/openssl" "$root/openssl"; do
    [ -f "$folder/opensslv.h" ] || continue
    if fits "$(sed -n 's/.*VERSION_TEXT *"OpenSSL \([^ "]*\).*/\1/p' "$folder/opensslv.h" | head -n 1)"; then
      headers=$folder
      break 2
    fi
  done
done
[ -n "$headers" ] || lacks "headers of OpenSSL $version (libssl-dev or openssl-devel)"

mkdir -p "$prefix/include/openssl" "$prefix/lib64/pkgconfig" "$prefix/bin"
ln -sf "$headers"/* "$prefix/include/openssl"
for library in $libraries; do
  name=${library##*/}
  ln -sf "$library" "$prefix/lib64"
  ln -sf "$name" "$prefix/lib64/${name%%.*}.so"
done

engines=engines-$series
[ "$series" != 1.0 ] || engines=engines
for folder in "${library%/*}/openssl/$engines" "${library%/*}/$engines"; do
  [ ! -d "$folder" ] || ln -sfn "$folder" "$prefix/lib64/$engines"
done

describe() {
  name=$1
  shift
  printf '%s\n' "prefix=$prefix" "libdir=$prefix/lib64" "includedir=$prefix/include" "enginesdir=$prefix/lib64/$engines" '' \
    "Name: $name" "Description: The host's OpenSSL" "Version: $version" "$@" >"$prefix/lib64/pkgconfig/$name.pc"
}
describe libcrypto "Libs: -L$prefix/lib64 -lcrypto" 'Libs.private: -ldl -pthread' "Cflags: -I$prefix/include"
describe libssl 'Requires.private: libcrypto' "Libs: -L$prefix/lib64 -lssl" "Cflags: -I$prefix/include"
describe openssl 'Requires: libssl libcrypto'

ln -sf "$program" "$prefix/bin/openssl"
echo "Linked to OpenSSL $version: $program"
