recipe 'binutils', '2.44'

source(gnu("binutils-${version}.tar.gz")) {
    debian "binutils_${version}.orig.tar.xz"
}

include 'binutils-common'
