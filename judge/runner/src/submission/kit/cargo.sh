#!/bin/sh
# Usage: cargo.sh ROOT ENTRY RUSTC FLAG...
#
# Builds the Rust program ENTRY. If it belongs to a Cargo project below ROOT, the manifest sets the
# edition, and the project's library is built first.

root=$1 entry=$2
shift 2
project=${entry%/*}
while [ ! -f "$project/Cargo.toml" ] && [ "$project" != "$root" ]; do project=${project%/*}; done
[ -f "$project/Cargo.toml" ] || exec "$@" --crate-name program "$entry"

read_setting() {
    sed -n "/^\[$1\]/,/^\[/s/^ *$2 *= *[\"']\([A-Za-z0-9_.-]*\).*/\1/p" "$project/Cargo.toml"
}

CARGO_PKG_NAME=$(read_setting package name) CARGO_PKG_VERSION=$(read_setting package version)
export CARGO_PKG_NAME CARGO_PKG_VERSION CARGO_MANIFEST_DIR="$project"
edition=$(read_setting package edition)
for word; do
    shift
    case $word in --edition=*) ;; *) set -- "$@" "$word" ;; esac
done
set -- "$@" --edition="${edition:-2015}"

if [ -f "$project/src/lib.rs" ]; then
    name=$(read_setting lib name)
    name=$(echo "${name:-$CARGO_PKG_NAME}" | tr - _)
    "$@" --crate-type lib --crate-name "$name" -o library.rlib "$project/src/lib.rs" || exit
    mv library.rlib "lib$name.rlib"
    set -- "$@" --extern "$name=lib$name.rlib"
fi
exec "$@" --crate-name program "$entry"
