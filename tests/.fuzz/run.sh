#!/bin/sh
# Fuzzes each parser for the given number of seconds. Needs `cargo install --locked cargo-fuzz`.
set -eu
cd "$(dirname "$0")"
mkdir -p corpus/request corpus/move_list corpus/record

# Every type of request, as the schema lists them.
types=$(sed -n '/"ClientFrame": {/,/^    }/s/.*"const": "\(.*\)",/\1/p' ../../protocol/schema.json)
for type in $types; do
    printf '{"type":"%s","id":1,"protocol":1,"room":"r","ply":0,"cell":4,"what":"draw","offer":2,
        "choice":"x","group":"7b","player":"p","token":"t","format":"swiss","round":1,
        "emote":"wow","name":"井","opponent":"bot","level":"easy","side":"x","listed":true,
        "clock":{"initial_ms":1000,"increment_ms":0}}' "$type" >"corpus/request/$type"
done
for game in 'classic|0,3,1,4,2' 'Gomoku|112 113 97,' 'ultimate|1,3,2,6,0' 'mnk:4,3,3|0, 5' \
    'gomoku|1. H8i9 2.a15 (ｊ８)'; do
    printf %s "$game" >"corpus/move_list/${game%%[|:]*}"
done
printf '(;SZ[15]AB[aa]AW[bb]C[\\]];B[hh](;W[ig])(;W[]))' >corpus/record/sgf
printf '(;SZ[3];B[aa](;W[ba](;B[ca])(;B[ab]))(;W[bb]))' >corpus/record/tree
printf 'Piskvorky 7x6, 11:11, 0\n1,1,0\n2,1,5\nvariant: mnk:7,6,4\n-1\n' >corpus/record/psq
printf '{"variant":"ultimate","moves":[40,30]}' >corpus/record/json
printf 'gomoku\n1 h8-i9 2 a1 0-1' >corpus/record/list

# No sanitizer: the parsers have no unsafe code, and stable Rust is then enough.
for target in request move_list record; do
    cargo fuzz run --fuzz-dir . --sanitizer none --debug-assertions "$target" -- \
        -max_total_time="${1:-60}" -max_len=4096 -seed=1
done
