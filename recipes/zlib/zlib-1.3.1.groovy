recipe 'zlib', '1.3.1'
about 'The DEFLATE compression library', homepage: 'https://zlib.net', license: 'Zlib'
moduleClass 'lib'

source("https://zlib.net/fossils/zlib-${version}.tar.gz") {
    debian "zlib_1.3.dfsg+really${version}.orig.tar.gz"
}

// So that the static library can become part of a shared one.
appendFlags CFLAGS: '-fPIC'

autotools()

check {
    files 'include/zlib.h', 'lib/libz.so', 'lib/libz.a', 'lib/pkgconfig/zlib.pc'
    compileAndRun 'round-trip.c', '-lz', prints: "zlib ${version}"
}
