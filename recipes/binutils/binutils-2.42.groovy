recipe 'binutils', '2.42'

source gnu("binutils-${version}.tar.gz")

include 'binutils-common'
