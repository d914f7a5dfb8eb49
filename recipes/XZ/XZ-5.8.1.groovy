recipe 'XZ', '5.8.1'
about 'The xz compressor and liblzma', homepage: 'https://tukaani.org/xz', license: '0BSD'
moduleClass 'tools'

source github('tukaani-project/xz', asset: "xz-${version}.tar.xz")

autotools { disable 'nls', 'static' }

check {
    files 'bin/xz', 'include/lzma.h', 'lib/liblzma.so'
    compileAndRun 'round-trip.c', '-llzma', prints: "liblzma ${version}"
    write 'text', 'there and back'
    run prefix / 'bin/xz', 'text'
    run prefix / 'bin/xzcat', 'text.xz', prints: 'there and back'
}
