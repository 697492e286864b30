# shellcheck shell=bash
# Installing and building, for the scripts beside this one. All that it prints goes to standard error.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

say() {
  printf '%s\n' "$*" >&2
}

# packages_for PURPOSE...: their entries in the list, one a line.
packages_for() {
  local purpose entry
  while read -r purpose entry; do
    if [[ -n $entry && " $* " == *" $purpose "* ]]; then echo "$entry"; fi
  done <"$root/tools/packages.txt"
}

is_installed() {
  [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

is_offered() {
  [[ $(LC_ALL=C apt-cache policy "$1" 2>/dev/null) =~ Candidate:\ [0-9] ]]
}

# choose_package ENTRY: the first of its alternatives that is installed or on offer, else the first of all.
choose_package() {
  local name
  for name in ${1//|/ }; do
    if is_installed "$name" || is_offered "$name"; then
      echo "$name"
      return
    fi
  done
  echo "${1%%|*}"
}

# missing_packages PURPOSE...: one a line.
missing_packages() {
  local entry name
  for entry in $(packages_for "$@"); do
    name=$entry
    if [[ $entry == *"|"* ]]; then name=$(choose_package "$entry"); fi
    is_installed "$name" || echo "$name"
  done
}

# install_packages PURPOSE...: installs those that are missing, or says what they are where it cannot.
install_packages() {
  local missing as_root=()
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    say "This is not Debian or Ubuntu, so nothing will be installed. The build needs your system's versions of:"
    say "  $(packages_for "$@" | cut -d '|' -f 1 | tr '\n' ' ')"
    return
  fi
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0

  if (($(id -u) != 0)); then
    if ! command -v sudo >/dev/null; then
      say "Packages are missing, and there is no sudo. Run this as root, then try again:"
      say "  apt-get update && apt-get install ${missing[*]}"
      return 1
    fi
    as_root=(sudo)
  fi
  say "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq >&2 || say "The package lists could not be updated; trying the old ones."
  mapfile -t missing < <(missing_packages "$@")
  if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -q --no-install-recommends -o DPkg::Lock::Timeout=120 "${missing[@]}" >&2; then
    say "These could not be installed: ${missing[*]}"
    say "Postern needs Debian 12, Ubuntu 24.04 or later, and on Ubuntu the universe repository."
    return 1
  fi
}

# configure FOLDER [CMAKE_ARGUMENT...]: a folder that has been set up before keeps its generator.
configure() {
  local folder=$1 generator=()
  shift
  if [[ ! -e $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
  cmake -S "$root" -B "$folder" "${generator[@]}" --log-level=WARNING "$@" >&2
}

# build FOLDER [CMAKE_ARGUMENT...]
build() {
  cmake --build "$1" --parallel "$(nproc)" "${@:2}" >&2
}
