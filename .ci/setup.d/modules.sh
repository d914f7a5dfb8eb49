# shellcheck shell=bash disable=SC2154
# Debian's Environment Modules conflicts with its Lmod, so it is unpacked and not installed.
need_packages tcl8.6
if [ ! -e "$tools/environment-modules/modulecmd" ]; then
  echo "Unpacking environment-modules"
  update_package_lists
  rm -rf "$tools/environment-modules"
  mkdir "$tools/environment-modules"
  (
    cd "$tools/environment-modules" || exit
    apt-get -qq -o APT::Sandbox::User="$(id -un)" download environment-modules
    dpkg -x environment-modules_*.deb .
    ln -s "$(find usr -type f -name modulecmd.tcl)" modulecmd
  )
fi
