#!/bin/sh
# Builds and runs one group of tests, and ends with one line of totals.
# Usage: test.sh release|variants. See docs/internals/development.md.
set -eu
cd "$(dirname "$0")/.."
programs() {
  find tests -path "$1.c" -exec basename {} .c \; | sort | xargs
}
if [ "$1" = release ]; then
  make -s TARGETS="riposte $(programs 'tests/unit/*')"
else
  for variant in "CONFIG=release" "CONFIG=debug" "CC=clang" "CC=clang CONFIG=debug"; do
    # shellcheck disable=SC2086
    make -s $variant
  done
  make -s CONFIG=sanitize TARGETS="riposte $(programs 'tests/unit/*') $(programs 'tests/fuzz/fuzz_*')"
fi
exec python3 tools/run_tests.py --group "$1"
