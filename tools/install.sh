#!/bin/sh
# Copies the program, its manual and the examples under a prefix. The program needs no other file of ours.
# Usage: install.sh PROGRAM PREFIX
set -eu
program=$1 prefix=$2
root=$(dirname "$0")/..
install -D -m 755 "$program" "$prefix/bin/riposte"
(cd "$root" && find README.md docs examples -type f) |
  while read -r page; do
    install -D -m 644 "$root/$page" "$prefix/share/doc/riposte/$page"
  done
