#!/bin/sh
# Tries the archives that scripts/release made. From an empty folder, each program must serve a game
# and go on with it after a kill. The one for Windows runs under wine.
set -eu
cd "$(dirname "$0")/.."
archives=${CARGO_TARGET_DIR:-$PWD/target}/archives
wine=$(command -v wine) || { echo "This needs wine on PATH." >&2 && exit 1; }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

serves() {
    NOUGHTS_BIN=$2 cargo test --quiet --workspace --test outside -- --exact \
        play::two_friends_play_while_a_third_watches \
        durability::a_killed_server_goes_on_where_it_was >"$scratch/log" || true
    grep -q 'ok. 2 passed' "$scratch/log" || { cat "$scratch/log"; exit 1; }
    echo "$1: serves a whole game, and goes on after a kill"
}

tar -xzf "$archives"/*-x86_64-unknown-linux-musl.tar.gz -C "$scratch"
linux=$(echo "$scratch"/*-linux-musl/noughts)
if ldd "$linux" 2>&1 | grep '=>'; then echo "It is not static." >&2 && exit 1; fi
serves Linux "$linux"

unzip -q "$archives"/*-x86_64-pc-windows-gnu.zip -d "$scratch"
export WINEPREFIX="$scratch/wine" WINEDEBUG=-all
"$wine" wineboot --init
# The tests give a server no PATH, and wine needs one.
printf '#!/bin/sh\nexec /usr/bin/env PATH=/usr/bin:/bin "%s" "%s" "$@"\n' \
    "$wine" "$scratch"/*-windows-gnu/noughts.exe >"$scratch/under-wine"
chmod +x "$scratch/under-wine"
serves Windows "$scratch/under-wine"
wineserver --wait
