#!/bin/sh
# Usage: go.sh ROOT ENTRY GO SOURCE...
#
# Builds the Go program ENTRY in a copy of the tree ROOT, so that go.mod, packages and embedded
# files keep their paths.

root=$1 entry=${2#"$1"/} go=$3 output=$PWD
shift 3
cp -R "$root" tree || exit
cd "tree/$(dirname "./$entry")" || exit

# The go command takes the files of one directory, and ignores names that start with - or _.
for source; do
    shift
    name=${source##*/}
    if [ "${source%/*}" = "$(dirname "$root/$entry")" ] || grep -q '^package main\b' "$source"; then
        cat "$source" > "./${name#[-_]}"
        set -- "$@" "./${name#[-_]}"
    fi
done

GO111MODULE=auto "$go" build -o "$output/program" "$@" || exit
cd "$output" && rm -rf tree .cache go
