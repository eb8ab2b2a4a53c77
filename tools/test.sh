#!/bin/sh
# Builds and runs every test, and ends with one line of totals. See docs/internals/development.md.
set -eu
cd "$(dirname "$0")/.."
programs() {
  find tests -path "$1.c" -exec basename {} .c \; | sort | xargs
}
make -s TARGETS="riposte $(programs 'tests/unit/*')"
for variant in "CONFIG=debug" "CONFIG=sanitize" "CC=clang" "CC=clang CONFIG=debug"; do
  # shellcheck disable=SC2086
  make -s $variant
done
make -s CONFIG=sanitize TARGETS="$(programs 'tests/fuzz/fuzz_*')"
exec python3 tools/run_tests.py
