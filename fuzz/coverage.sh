#!/usr/bin/env bash
# Prints the line coverage of src/solutions that the checked-in seeds reach, and each line missed.
#
# Usage: fuzz/coverage.sh LLVM_BIN     (a folder with llvm-cov and llvm-profdata of rustc's LLVM)
set -euo pipefail
llvm=$(realpath "${1:?usage: fuzz/coverage.sh LLVM_BIN}")
cd "$(dirname "$0")/.."

host=$(rustc --print host-tuple)
profiles=() objects=()
for seeds in fuzz/seeds/*; do
    target=${seeds##*/}
    cargo fuzz coverage -s none --llvm-path "$llvm" --target-dir fuzz/target/coverage \
        "$target" "$seeds" >&2
    profiles+=("fuzz/coverage/$target/coverage.profdata")
    objects+=(-object "fuzz/target/coverage/$host/release/$target")
done
"$llvm/llvm-profdata" merge -o fuzz/coverage/all.profdata "${profiles[@]}"
scope=(-instr-profile fuzz/coverage/all.profdata "${objects[@]}" --sources src/solutions)
"$llvm/llvm-cov" report --show-region-summary=false --show-branch-summary=false "${scope[@]}"
"$llvm/llvm-cov" show --show-instantiations=false "${scope[@]}" | grep -E '\.rs:$|^ +[0-9]+\| +0\|'
