#!/bin/sh
# Builds the program for arm64, and checks under an emulator that it plays the same game there.
set -eu
cd "$(dirname "$0")/.."
root=$PWD/build/arm64-root
# shellcheck disable=SC2046
tools/arm64_root.sh "$root" $(tools/setup.sh --list libraries)

PKG_CONFIG_SYSROOT_DIR=$root \
  PKG_CONFIG_LIBDIR=$root/usr/lib/aarch64-linux-gnu/pkgconfig:$root/usr/share/pkgconfig \
  make -s CC="aarch64-linux-gnu-gcc --sysroot=$root" AR=aarch64-linux-gnu-ar

export RIPOSTE="$PWD/build/arm64-release/emulated"
cat >"$RIPOSTE" <<'WRAPPER'
#!/bin/sh
here=$(cd "$(dirname "$0")" && pwd)
export RIPOSTE_PROGRAM="$here/emulated"
exec qemu-aarch64 -L "$here/../arm64-root" "$here/riposte" "$@"
WRAPPER
chmod +x "$RIPOSTE"
exec python3 tools/run_tests.py --group arm64
