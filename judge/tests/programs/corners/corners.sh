#!/bin/bash
# Exercises uncommon features of the shell and its tools. Prints "unsolvable" if all work.
set -e
directory=$(mktemp -d /tmp/cornerXXXXXX)
mkdir "$directory/a" && mkdir -p b/c
cat /dev/stdin >"$directory/a/board"
cp -p "$directory/a/board" board
rm -rf "$directory"
sed -i s/2/3/ board
diff board <(echo 3 1 3 4 5 6 7 8 x)
printf '#!/bin/sh\necho made\n' >script
chmod +x script
[ "$(./script)" = made ] && grep -q VmRSS /proc/$$/status
mkfifo pipe
echo unsolvable >pipe &
time sort <<<"$(cat pipe)"
