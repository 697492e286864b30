#!/usr/bin/env bash
# Packs as folders and as zips, and the files that a level may include.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"

# write_chamber FILE INCLUDED: a room whose exit comes from another file.
write_chamber() {
  printf '{"format": 1, "name": "%s", "rooms": [{"min": [0, 0, 0], "max": [12, 4, 12]}],
    "includes": [{"file": "%s"}], "entities": [{"type": "player", "at": [6, 0, 4]}]}\n' "$(basename "$1" .json)" "$2" >"$1"
}

write_pack() {
  mkdir -p mill/{rooms,parts}
  printf '%s' '{"name": "100%s Mill", "author": "Ann\nLee", "description": "Two.", "chambers": ["one.json", "rooms/é"]}' >mill/pack.json
  echo '{"entities": [{"type": "exit", "min": [0, 0, 0], "max": [12, 3, 2]}]}' | tee outside.json >mill/parts/exit.json
  write_chamber mill/one.json Parts/Exit.json
  write_chamber mill/rooms/é.json ../parts/exit.json
}

# write_zip FILE RENAME [MORE]: zips the pack. Both are Python: the stored form of `name`, and code to run on `out`.
write_zip() {
  /usr/bin/python3 -I -S -c 'import os, sys, unicodedata, zipfile
with zipfile.ZipFile(sys.argv[1], "w", zipfile.ZIP_DEFLATED, compresslevel=1) as out:
    for name in ("pack.json", "one.json", "rooms/é.json", "parts/exit.json"):
        out.writestr(eval(sys.argv[2]), open("mill/" + name, "rb").read())
    exec(sys.argv[3])' "$1" "$2" "${3:-}"
}

test_a_pack_is_checked_and_played_as_a_folder_and_as_the_zips_that_people_make() {
  write_pack
  write_zip flat.zip name
  write_zip windows.ZIP '("The Mill/" + name).replace("/", "\\")'
  write_zip mac.zip 'unicodedata.normalize("NFD", "mill/" + name)' 'out.writestr("__MACOSX/pack.json", "x"); out.writestr("mill/", "")'
  write_zip parent.zip '"../mill/" + name'
  write_zip dot.zip '"./" + name'
  local pack
  for pack in mill flat.zip windows.ZIP mac.zip parent.zip dot.zip; do
    exits 0 "$postern" check --strict "$pack"
    holds err "$pack/pack.json: ok, 2 chambers"
    holds err "$pack/rooms/é.json: ok"
    write_replay a.replay "level $pack" "walk 6 1" "expect won" "level $pack/rooms/é.json" "walk 6 1"
    exits 0 "$postern" replay a.replay --require-win
  done
  exits 0 "$postern" check --json mill/pack.json
  holds out '"100%s Mill"'
}

test_a_pack_becomes_the_files_and_the_campaign_of_a_cartridge() {
  write_pack
  write_zip mill.zip name
  exits 0 "$postern" pack -o c mill.zip
  [[ $(cat out) == $'[pack] 100%s Mill\n[author] Ann Lee\n[description] Two.\nc-1 one\nc-2 é' && -s c-2.level ]]
  exits 0 "$postern" pack --next -o c mill.zip/one.json
  holds out "mill.zip/rooms/é.json"
  refuses 1 "would overwrite the pack" play mill.zip --record mill.zip
}

test_nothing_in_a_pack_reads_outside_it() {
  write_pack
  ln -s ../outside.json mill/link.json
  ln -s .. mill/up
  local name
  for name in ../outside.json "$PWD/outside.json" '..\\outside.json' parts/../../outside.json ../mill/parts/exit.json \
    C:/outside.json link.json up/outside.json; do
    write_chamber mill/one.json "$name"
    refuses 1 "outside the pack" check mill
    holds err "mill/one.json:2:27: error: includes[0].file"
    refuses 1 "outside the pack" check mill/one.json
  done
  write_chamber mill/one.json ../outside.json
  write_zip mill.zip name 'out.writestr("../outside.json", "{}")'
  refuses 1 "outside the pack" check mill.zip
  write_chamber mill/one.json link.json
  write_zip mill.zip name 'link = zipfile.ZipInfo("link.json"); link.external_attr = 0o120777 << 16; out.writestr(link, "../outside.json")'
  refuses 1 "is a link" check mill.zip

  write_room mill/one.json
  sed -i 's|"name"|"next": "../outside.json", &|' mill/one.json
  refuses 1 'next: "../outside.json" is outside the pack' check mill
  for name in ../outside.json link.json; do
    echo "{\"name\": \"Mill\", \"chambers\": [\"$name\"]}" >mill/pack.json
    refuses 1 "mill/pack.json:1:31: error: chambers[0]" play mill
  done
  ln -sf ../outside.json mill/pack.json
  refuses 1 "is a link that leads outside the pack" check mill
}

test_a_level_in_no_pack_may_include_any_file_but_a_pipe() {
  write_pack
  rm mill/pack.json
  write_chamber mill/one.json ../outside.json
  exits 0 "$postern" check mill/one.json
  mkfifo mill/pipe.json
  write_chamber mill/one.json pipe.json
  refuses 1 "is a pipe or a device" check mill/one.json
  ln -s one.json mill/again.json
  write_chamber mill/one.json again.json
  refuses 1 "makes a cycle" check mill/one.json
  refuses 1 "is not a pack, since it has no pack.json" check mill
  write_chamber mill/pack.json ../outside.json
  exits 0 "$postern" check mill/pack.json
  holds err "ok, 6 faces"
}

test_a_zip_that_is_too_large_lies_or_is_damaged_is_refused() {
  write_pack
  write_zip large.zip name 'out.writestr("a", ""); out.writestr("b", ""); out.filelist[-1].file_size = out.filelist[-2].file_size = 130 << 20'
  refuses 1 "large.zip: error: this zip is over the size limit of 256 MiB once unpacked" check large.zip
  refuses 1 "over the size limit" play large.zip/one.json
  write_zip lying.zip name 'out.getinfo("one.json").file_size = 10'
  refuses 1 "cannot be unpacked" check lying.zip
  write_zip altered.zip name 'out.getinfo("parts/exit.json").CRC ^= 1'
  refuses 1 "CRC error" check altered.zip
  write_zip crowded.zip name 'for i in range(4093): out.writestr(zipfile.ZipInfo(str(i)), "")'
  refuses 1 "has 4,097 files, which is over the limit of 4,096" check crowded.zip
  write_zip two.zip '"a/" + name' 'out.writestr("b/pack.json", "{}")'
  refuses 1 "holds several packs" check two.zip
  write_zip none.zip 'name + "x"'
  refuses 1 "it has no pack.json" check none.zip
  head -c 200 two.zip >cut.zip
  refuses 1 "cannot be read as a zip" check cut.zip
}

test_a_manifest_has_errors_as_a_level_does() {
  write_pack
  local -A errors=(['"chambers": []']="at least one chamber" ['"chambers": ["one", "ONE.json"]']="is listed already"
    ['"chambers": ["two.json"]']="is missing" ['"chamber": ["one"]']='did you mean "chambers"'
    ['"chambers": ["pack.json"]']="is a pack, not a chamber" ['"chambers": [1]']="expected text")
  local keys
  for keys in "${!errors[@]}"; do
    echo "{\"name\": \"Mill\", $keys}" >mill/pack.json
    refuses 1 "${errors[$keys]}" check mill
  done
}

test_mistakes_in_a_story_are_named_with_their_lines() {
  local -A warnings=(['{"type": "speech", "text": " "}']="says nothing"
    ['{"type": "speech", "text": "Hi", "at": [0, -3, 0]}']="is in the rock"
    ['{"type": "pickup", "at": [2, 0, 2]}']="gives nothing" ['{"type": "sound", "sound": "bell", "volume": 0}']="cannot be heard"
    ['{"type": "music"}, {"type": "music"}']="never plays: entities[2] comes later"
    ['{"type": "viewpoint", "at": [1, 1, 1]}, {"type": "viewpoint", "at": [2, 1, 1]}']="the menu shows the first"
    ['{"type": "checkpoint", "min": [0, 0, 0], "max": [2, 0, 2]}']="is flat"
    ['{"type": "checkpoint", "min": [0, 0, 0], "max": [2, 1, 2]}, {"type": "water", "min": [0, 0, 0], "max": [3, 2, 3]}']="drowns again"
    ["{\"type\": \"sign\", \"at\": [6, 2, 0], \"facing\": \"south\", \"text\": \"$(printf '%0161d' 0)\"}"]="too small to read")
  local entity
  for entity in "${!warnings[@]}"; do
    write_room a.json "$entity"
    exits 1 "$postern" check --strict a.json
    holds err "a.json:2:"
    holds err "${warnings[$entity]}"
  done
  write_room a.json '{"type": "speech", "text": "Hi", "speaker": "Ωmega"}'
  exits 0 "$postern" check --n64 a.json
  holds err "entities[1].speaker: the N64's font"
  write_room a.json '{"type": "pickup", "at": [2, 0, 2], "gun": "none"}'
  refuses 1 'unknown gun "none"' check a.json
}

test_music_must_be_vorbis_in_the_pack_and_its_path_stays_out_of_a_cartridge() {
  write_pack
  printf 'OggS%024d\1vorbis%09d' 0 0 | tee outside.ogg >mill/tune.ogg
  printf 'OggS%024dOpusHead%09d' 0 0 >mill/opus.ogg
  local -A errors=([opus.ogg]="its codec is not Vorbis" [pack.json]="not an Ogg Vorbis file" [../outside.ogg]="outside the pack")
  local name
  for name in "${!errors[@]}"; do
    write_room mill/one.json "{\"type\": \"music\", \"file\": \"$name\"}"
    refuses 1 "${errors[$name]}" check mill
  done
  write_room mill/one.json '{"type": "music", "file": "tune.ogg"}, {"type": "speech", "text": "Żółw"}'
  exits 0 "$postern" pack -o c mill/one.json
  holds c.level "Zó"
  ! grep -qa tune.ogg c.level || fail "the cartridge holds the path of the music"
}

run_tests
