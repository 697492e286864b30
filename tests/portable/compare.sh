#!/usr/bin/env bash
# compare.sh POSTERN ENCODE RUNNER...: the runner must give postern's hash at every tick of every replay.
set -euo pipefail
postern=$1 encode=$2 runner=("${@:3}")
tests=$(dirname "$0")/..
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Solutions are gentle. Seeded wild play in cramped rooms reaches the rest of the physics.
write_wild_replay() {
  local presses=("fire blue" "fire orange" "fire blue" "fire orange" jump use "crouch on" "crouch off") step
  printf '%s\n' "postern-replay 1" "level $1"
  for ((step = 0; step < 200; step++)); do
    ((step % 50 != 0)) || echo restart
    printf '%s\n' "look $((RANDOM % 360)).$RANDOM $((RANDOM % 140 - 85))" "move 1 $((RANDOM % 3 - 1))" \
      "${presses[RANDOM % 8]}" "wait $((RANDOM % 20 + 1))"
  done
}

RANDOM=1
for room in "$tests"/prowl/rooms/*.json; do
  write_wild_replay "$(readlink -f "$room")" >"$scratch/$(basename "$room" .json).replay"
done

total=0
for replay in "$tests"/replays/{,attempts/}*.replay "$tests"/app/samples/*.replay "$scratch"/*.replay; do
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
