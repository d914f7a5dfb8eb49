# shellcheck shell=bash disable=SC2154
# Debian's Environment Modules conflicts with its Lmod, so it is unpacked and not installed.
need_packages tcl8.6 man-db

# Takes the folder under $tools, then options for apt-get.
unpack_environment_modules() (
  cd "$tools/$1" || exit
  apt-get -qq -o APT::Sandbox::User="$(id -un)" "${@:2}" download environment-modules &&
    dpkg -x environment-modules_*.deb . &&
    ln -s "$(find usr -type f -name modulecmd.tcl)" modulecmd
)

if [ ! -e "$tools/environment-modules/modulecmd" ]; then
  echo "Unpacking environment-modules"
  update_package_lists
  rm -rf "$tools/environment-modules"
  mkdir "$tools/environment-modules"
  unpack_environment_modules environment-modules
fi

# Debian 11 has release 4.6, which like RHEL 8's lacks depends-on and family.
unpack_environment_modules_4() {
  local lists=$tools/environment-modules-4/apt mirror
  local bullseye=(-o Dir::Etc::SourceList="$lists/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o Dir::State::Lists="$lists/lists" -o Dir::Cache="$lists" -o Acquire::Languages=none)
  rm -rf "$tools/environment-modules-4"
  mkdir -p "$lists/lists/partial"
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 '/debian/$') &&
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror bullseye main" >"$lists/sources.list" &&
    apt-get -qq -o APT::Sandbox::User="$(id -un)" "${bullseye[@]}" update &&
    unpack_environment_modules environment-modules-4 "${bullseye[@]}" &&
    rm -rf "$lists"
}

if [ ! -e "$tools/environment-modules-4/modulecmd" ]; then
  echo "Unpacking environment-modules 4"
  unpack_environment_modules_4 || leave_out "apt knows no mirror of Debian 11, which has Environment Modules 4"
fi
