recipe 'zstd', '1.5.7'
about 'The Zstandard compressor and its library', homepage: 'https://facebook.github.io/zstd', license: 'BSD-3-Clause OR GPL-2.0-only'
moduleClass 'lib'

source(github('facebook/zstd')) {
    debian "libzstd_${version}+dfsg.orig.tar.xz"
}

// Left alone, the program would link whichever of these libraries the build host has.
make { vars HAVE_ZLIB: 0, HAVE_LZMA: 0, HAVE_LZ4: 0 }

check {
    files 'bin/zstd', 'include/zstd.h', 'lib/libzstd.so'
    compileAndRun 'round-trip.c', '-lzstd', prints: "zstd ${version}"
    write 'text', 'there and back'
    run prefix / 'bin/zstd', '--rm', 'text'
    run prefix / 'bin/zstdcat', 'text.zst', prints: 'there and back'
}
