#!/bin/sh
# Usage: spares.sh c|c++ SOURCE... -- COMPILER FLAG...
#
# Compiles the optional sources of a C or C++ program into the library spares.a, from which the
# linker takes only what the program needs. A source that fails or defines `main` is omitted.

add_object() {
    source=$1 language=$2
    while [ "$1" != -- ]; do shift; done
    shift
    count=$((count + 1))
    "$@" -x "$language" -c "$source" -o "$count.o" || return
    nm -P "$count.o" | grep -q '^main T' || ar qcs spares.a "$count.o"
    rm "$count.o"
}

program_language=$1 count=0
shift
for file; do
    [ "$file" = -- ] && break
    case $program_language:$file in
    # C++ may call it as C, through extern "C", or as C++, as under `g++ a.cpp b.c`.
    c++:*.c) add_object "$file" c "$@"; add_object "$file" c++ "$@" ;;
    c:*.cpp | c:*.cc | c:*.cxx) add_object "$file" c++ "$@" ;;
    *) add_object "$file" "$program_language" "$@" ;;
    esac
done
exit 0
