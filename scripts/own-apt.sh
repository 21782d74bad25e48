# Sourced by the scripts that fill a folder from Debian's archive. apt runs on lists of its own, so
# it needs no root and changes nothing on the machine.
KEYRING=/usr/share/keyrings/debian-archive-keyring.gpg

give_up() {
  echo "anim: $*" >&2
  exit 1
}

# Prints the first of apt's mirrors with this label.
mirror() {
  # shellcheck disable=SC2016 # apt fills it in
  apt-get indextargets --format '$(REPO_URI)' "Label: $1" | head -n 1
}

# Usage: begin FOLDER
# Sets `unfinished`, the folder to fill; `work`, where the caller writes sources.list; and `main`, the mirror.
begin() {
  command -v apt-get >/dev/null || give_up "this needs Debian's packages, and there is no apt-get here."
  main=${DEBIAN_MIRROR:-$(mirror Debian)}
  [ -n "$main" ] || give_up "apt knows no Debian mirror. Run apt-get update, or set DEBIAN_MIRROR."
  rm -rf "$1.part"
  mkdir -p "$1.part/apt/lists/partial" "$1.part/apt/parts"
  unfinished=$(cd "$1.part" && pwd)
  trap 'rm -rf "$unfinished"' EXIT
  trap 'exit 1' HUP INT TERM
  work=$unfinished/apt
  : >"$work/status"
}

# Usage: own_apt get|cache ARGUMENT...
own_apt() (
  cd "$work"
  program=apt-$1
  shift
  "$program" -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts="$work/parts" \
    -o Dir::State::Lists="$work/lists" -o Dir::State::status="$work/status" -o Dir::Cache="$work" \
    -o APT::Sandbox::User="$(id -un)" -o Acquire::Languages=none "$@"
)

# Usage: finish FOLDER
finish() {
  rm -r "$work"
  mv "$unfinished" "$1"
}
