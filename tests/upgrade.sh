#!/usr/bin/env bash
# Builds an earlier release from the repository's history, and upgrades a cluster that it serves.
#   tests/upgrade.sh [COMMIT]
set -euo pipefail
cd "$(dirname "$0")/.."

commit=$(git rev-parse --short "${1:-3fbcbe6}^{commit}") # By default, version 0.1.0.
target=${CARGO_TARGET_DIR:-$PWD/target}
old=$target/releases/$commit

mkdir -p "$old"
git archive "$commit" | tar -x -C "$old"
cargo build --locked --manifest-path "$old/Cargo.toml" --target-dir "$old/target" --workspace --bins
cargo build --locked --workspace --bins --example upgrade
"$target/debug/examples/upgrade" "$old/target/debug/noughts"
