# shellcheck shell=bash disable=SC2154
# Installing Squid would start it as a service, so it is only unpacked.
need_packages libecap3 libltdl7 libnetfilter-conntrack3
if [ ! -e "$tools/squid/usr/sbin/squid" ]; then
  echo "Unpacking squid"
  update_package_lists
  rm -rf "$tools/squid"
  mkdir "$tools/squid"
  (
    cd "$tools/squid" || exit
    apt-get -qq -o APT::Sandbox::User="$(id -un)" download squid
    dpkg -x squid_*.deb .
  )
fi

# Its settings are read for conda-forge: sources.
need_conda micromamba
