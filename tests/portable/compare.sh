#!/usr/bin/env bash
# compare.sh POSTERN ENCODE RUNNER...: the runner must give postern's hash at every tick of every replay.
set -euo pipefail
postern=$1 encode=$2 runner=("${@:3}")
tests=$(dirname "$0")/..
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

total=0
for replay in "$tests"/replays/*.replay "$tests"/app/samples/*.replay; do
  "$postern" replay "$replay" --trace - | cut -d '"' -f 6 >"$scratch/ours"
  "$encode" "$replay" >"$scratch/bundle"
  "${runner[@]}" <"$scratch/bundle" >"$scratch/theirs" || failed=1
  if ! cmp "$scratch/ours" "$scratch/theirs" || [[ -v failed ]]; then
    echo "$replay: the hashes differ (line 1 is tick 0)"
    exit 1
  fi
  total=$((total + $(wc -l <"$scratch/ours")))
done
echo "$total hashes agree"
((total > 0))
