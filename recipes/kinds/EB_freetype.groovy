kind 'EB_freetype', extend: 'ConfigureMake', versions: '2.12..<3'
about 'FreeType, whose headers lie in a folder of their own'

module { prependPath 'CPATH', 'include/freetype2' }

check {
    files 'bin/freetype-config', 'lib/libfreetype.a', 'lib/libfreetype.so', 'lib/pkgconfig/freetype2.pc'
    dirs 'include/freetype2'
}
