#!/usr/bin/env bash
# Follows the tutorials: saves each "json FILE" block, makes each edit in a "diff FILE" block, and runs each command in
# a "console" block.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"

# The graphics driver keeps memory that it never frees.
export ASAN_OPTIONS=detect_leaks=0

# edit FILE LINE...: an empty line ends each change.
edit() {
  local file=$1 text old="" new="" line
  text=$(<"$file")$'\n'
  for line in "${@:2}" ""; do
    if [[ -n $line ]]; then
      [[ $line == +* ]] || old+=${line:1}$'\n'
      [[ $line == -* ]] || new+=${line:1}$'\n'
      continue
    fi
    [[ $text == *"$old"* ]] || fail "$file does not hold: $old"
    text=${text/"$old"/"$new"} old="" new=""
  done
  printf '%s' "$text" >"$file"
}

# run COMMAND EXPECTED: "..." stands for any text. The game itself gets as far as asking for a display.
run() {
  local pattern=${2//\[/\\[} command=$1
  [[ $command != "postern play"* && $command != *--show* ]] || pattern="*no display*"
  [[ $command != "postern shot"* ]] || command+=" --size 160x90"
  PATH=$PWD/bin:$PATH bash -c "$command" >out 2>&1 || [[ -n $pattern ]] || fail "this failed: $1"
  # shellcheck disable=SC2053 # it is a pattern
  [[ $(<out)$'\n' == ${pattern//.../*} || (-z $pattern && ! -s out) ]] || fail "$1 did not print: $2"
  commands_run=$((commands_run + 1))
}

converse() {
  local command="" expected="" line
  for line in "$@" '$ '; do
    if [[ $line != '$ '* ]]; then
      expected+=$line$'\n'
      continue
    fi
    [[ -z $command ]] || run "$command" "$expected"
    command=${line:2} expected=""
  done
}

# follow PAGE
follow() {
  local line kind="" file="" block=()
  commands_run=0
  mkdir bin
  ln -s "$postern" bin/postern
  export HOME=$PWD/home
  unset XDG_DATA_HOME
  while IFS= read -r -u 3 line; do
    if [[ $line != '```'* ]]; then
      block+=("$line")
      continue
    fi
    [[ $kind != json || -z $file ]] || printf '%s\n' "${block[@]}" >"$file"
    [[ $kind != diff ]] || edit "$file" "${block[@]}"
    [[ $kind != console ]] || converse "${block[@]}"
    read -r kind file <<<"${line:3}"
    block=()
  done 3<"$root/docs/$1"
}

test_the_pack_of_the_second_tutorial_can_be_made_and_won() {
  follow pack-tutorial.md
  write_replay a.replay "level mill.zip" "walk 6 -2" "expect won" \
    "level mill.zip/race.json" "aim 9 1.4 0" "fire orange" "wait 30" "aim 0 1.4 15" "fire blue" "wait 30" "walk 6 15" "walk -1 15" \
    "walk 6 2" "walk 6 -2" "expect won" \
    "level mill.zip/loft.json" "walk 3.2 9" "aim west_knob" "use" "wait 30" "use" "wait 1" "walk 8.8 9" "expect open off" \
    "aim east_knob" "use" "wait 1" "walk 6 2" "walk 6 -2"
  exits 0 "$postern" replay a.replay --require-win
}

test_the_tutorial_can_be_followed() {
  follow tutorial.md
  ((commands_run >= 10)) || fail "only $commands_run commands were found"
  exits 0 "$postern" check --strict mill.json
  exits 0 "$postern" replay mill.replay
  holds err ", won"
}

run_tests
