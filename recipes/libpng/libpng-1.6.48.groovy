recipe 'libpng', '1.6.48'
about 'The reference library for PNG images', homepage: 'http://www.libpng.org/pub/png/libpng.html', license: 'libpng-2.0'
moduleClass 'lib'

source("https://download.sourceforge.net/libpng/libpng-${version}.tar.gz") {
    debian "libpng1.6_${version}.orig.tar.gz"
}

dep 'zlib/1.3.1'

def tools = option('tools', default: true, help: 'Also build pngfix')

autotools {
    enable tools: tools
    disable 'static', 'tests'
}

check {
    files 'include/png.h', 'lib/libpng.so'
    if (tools) files 'bin/pngfix'
    run prefix / 'bin/libpng-config', '--version', prints: version
    compileAndRun 'round-trip.c', '-lpng', prints: "libpng ${version}"
}
