#!/bin/sh
# Prints the path of lua-language-server. Debian does not package it, so it comes from conda-forge
# unless it is on PATH.
set -eu
cd "$(dirname "$0")/.."
PATH=$PATH:$PWD/build/type-checker/bin
if ! command -v lua-language-server >/dev/null; then
  if ! command -v micromamba >/dev/null; then
    echo "Install lua-language-server, or micromamba so that it can be fetched." >&2
    exit 1
  fi
  micromamba create -q -y -p "$PWD/build/type-checker" -c conda-forge lua-language-server=3.17 >&2
fi
command -v lua-language-server
