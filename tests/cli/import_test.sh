#!/usr/bin/env bash
# `postern import`, and a Puzzle Maker chamber given to the commands that take a level.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"

samples=$root/tests/import/samples

test_a_chamber_is_won_as_it_is_and_once_imported() {
  exits 0 "$postern" replay --require-win "$samples/fling.replay"
  exits 0 "$postern" import "$samples/fling.p2c" -o fling.json
  holds out "nothing left out"
  exits 0 "$postern" check --strict fling.json
  sed 's/fling.p2c/fling.json/' "$samples/fling.replay" >fling.replay
  exits 0 "$postern" replay --require-win fling.replay
}

test_a_pack_may_list_a_chamber_as_it_is() {
  mkdir pack
  cp "$samples/fling.p2c" pack
  echo '{"name": "Imports", "chambers": ["fling.p2c"]}' >pack/pack.json
  exits 0 "$postern" check --strict pack
}

test_no_file_is_replaced() {
  cp "$samples/fling.p2c" .
  exits 0 "$postern" import fling.p2c -o level.json
  exits 0 "$postern" import fling.p2c -o level.json
  echo "// mine" >>level.json
  echo "a shopping list" >notes.txt
  ln -s notes.txt link.json
  local output before
  before=$(cat level.json notes.txt fling.p2c)
  for output in level.json notes.txt link.json fling.p2c; do
    refuses 1 "already exists" import fling.p2c -o "$output"
  done
  refuses 2 "would overwrite the level" replay "$samples/fling.replay" --trace fling.p2c
  [[ $(cat level.json notes.txt fling.p2c) == "$before" ]] || fail "a file was changed"
}

test_a_bad_file_writes_nothing_and_a_mods_item_is_named() {
  head -n 40 "$samples/fling.p2c" >cut.p2c
  refuses 1 "the file is cut short" import cut.p2c -o level.json
  [[ ! -e level.json ]] || fail "a level was written"
  refuses 2 "-o" import cut.p2c
  sed 's/ITEM_GOO/ITEM_LAVA/' "$samples/fling.p2c" >mod.p2c
  exits 0 "$postern" import mod.p2c -o level.json
  holds err '"ITEM_LAVA", in voxel 3 1 0'
  holds level.json ITEM_LAVA
  exits 1 "$postern" check --strict mod.p2c
  holds err ITEM_LAVA
}

run_tests
