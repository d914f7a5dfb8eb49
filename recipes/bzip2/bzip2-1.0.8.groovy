recipe 'bzip2', '1.0.8'
about 'A block-sorting file compressor and its library', homepage: 'https://sourceware.org/bzip2', license: 'bzip2-1.0.6'
moduleClass 'tools'

source "https://sourceware.org/pub/bzip2/bzip2-${version}.tar.gz"

// Both makefiles ignore the environment. They share their object files.
def variables = ["CC=${cc}", "CFLAGS=${variable('CFLAGS')} -fPIC -D_FILE_OFFSET_BITS=64"]
def library = "libbz2.so.${version}"

step('build') {
    make '-f', 'Makefile-libbz2_so', variables
    make variables
}

step('install') {
    make 'install', "PREFIX=${prefix}", variables
    copy library, into: prefix / 'lib'
    // Debian's programs ask for .so.1.0, and Red Hat's for .so.1.
    ['so', 'so.1', 'so.1.0'].each { symlink library, prefix / "lib/libbz2.${it}" }
    write prefix / 'lib/pkgconfig/bzip2.pc', """\
Name: bzip2
Description: A block-sorting compression library
Version: ${version}
Libs: -L${prefix}/lib -lbz2
Cflags: -I${prefix}/include
"""
}

check {
    files 'bin/bzip2', 'include/bzlib.h', 'lib/libbz2.so', 'lib/libbz2.a'
    compileAndRun 'round-trip.c', '-lbz2', prints: "bzip2 ${version}"
    write 'text', 'there and back'
    run prefix / 'bin/bzip2', 'text'
    run prefix / 'bin/bzcat', 'text.bz2', prints: 'there and back'
}
