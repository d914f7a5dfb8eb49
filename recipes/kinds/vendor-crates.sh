#!/bin/bash
# Lets Cargo build from a folder of unpacked crates.
#   mark VENDOR ARCHIVE...                       once: gives each crate the checksum that locks name
#   use VENDOR [NAME VERSION URL COMMIT]...      in a package's folder: configures $CARGO_HOME
set -euo pipefail
shopt -s nullglob
action=$1 vendor=$2
shift 2

# Cargo passes over the hidden folders of a source.
checkouts=$vendor/.checkouts

mark() {
  local archive digest name
  mkdir -p "$checkouts"
  while read -r digest archive; do
    name=${archive##*/}
    if [[ $name = *.tar.gz ]]; then
      echo "{\"files\": {}, \"package\": \"$digest\"}" >"$vendor/${name%.tar.gz}/.cargo-checksum.json"
    elif [ -d "$vendor/${name%.tar.*}" ]; then
      mv "$vendor/${name%.tar.*}" "$checkouts"
    fi
  done < <(sha256sum "$@")
}

locks() {
  find . -name Cargo.lock
  local folder=$PWD
  while folder=${folder%/*} && [[ $folder = "${vendor%/*}"/* ]]; do
    [ ! -f "$folder/Cargo.lock" ] || echo "$folder/Cargo.lock"
  done
}

# Cargo takes a crate from git out of a folder only where a lock names it.
write_lock() {
  echo 'version = 3'
  while (($#)); do
    printf '[[package]]\nname = "%s"\nversion = "%s"\nsource = "git+%s?rev=%s#%s"\n' "$1" "$2" "$3" "$4" "$4"
    shift 4
  done
}

# A repository may hold many crates. Each stays in it, and is told where its workspace is.
expose() {
  local name=$1 checkout=$2 folder=$3 manifest root
  while read -r manifest; do
    sed -n '/^\[package\]/,/^\[/p' "$manifest" | grep -Ex "name *= *[\"']${name}[\"'] *(#.*)?" >/dev/null || continue
    root=${manifest%/*}
    until [ "$root" = "$checkout" ] || grep -qs '^\[workspace' "$root/Cargo.toml"; do root=${root%/*}; done
    if [ "$root" != "${manifest%/*}" ] && grep -qs '^\[workspace' "$root/Cargo.toml" && ! grep -q '^workspace *= *"' "$manifest"; then
      sed -i "s|^\[package\].*|&\nworkspace = \"$root\"|" "$manifest"
    fi
    echo '{"files": {}, "package": null}' >"${manifest%/*}/.cargo-checksum.json"
    mkdir -p "$folder"
    ln -sfn "${manifest%/*}" "$folder/$name"
    return
  done < <(find "$checkout" -name Cargo.toml -printf '%d %p\n' | sort -n | cut -d ' ' -f 2-)
  echo "error: the repository that is listed for the crate $name does not hold it" >&2
  return 1
}

use() {
  local name source commit reference found
  local -A seen=()
  mkdir -p "$vendor"
  printf '[source.crates-io]\nreplace-with = "listed"\n[source.listed]\ndirectory = "%s"\n' "$vendor"
  (($#)) || return 0
  [ -n "$(locks)" ] || [ ! -f Cargo.toml ] || write_lock "$@" >Cargo.lock

  while read -r name source; do
    commit=${source##*#} source=${source%#*}
    found=("$checkouts/$name"-*-"${commit:0:7}"* "$checkouts"/*-"${commit:0:7}"*)
    ((${#found[@]})) || continue
    # All crates of one commit come from one checkout.
    expose "$name" "${seen[$commit]:=${found[0]}}" "$CARGO_HOME/from-git/$commit"
    [ -n "${seen[listed $commit]:-}" ] || printf '[source.listed-%s]\ndirectory = "%s"\n' "$commit" "$CARGO_HOME/from-git/$commit"
    seen[listed $commit]=yes
    [ -z "${seen[$source]:-}" ] || continue
    seen[$source]=yes
    printf '[source."%s"]\ngit = "%s"\nreplace-with = "listed-%s"\n' "$source" "${source%%\?*}" "$commit"
    if [[ $source = *\?* ]]; then
      reference=${source#*\?}
      reference=${reference//%/\\x}
      printf '%s = "%b"\n' "${reference%%=*}" "${reference#*=}"
    fi
  done < <(locks | xargs -r -d '\n' cat | awk -F '"' '/^name = / { name = $2 } /^source = "git\+/ { print name, substr($2, 5) }')
}

if [ "$action" = mark ]; then
  mark "$@"
else
  mkdir -p "$CARGO_HOME"
  use "$@" >"$CARGO_HOME/config.toml"
fi
