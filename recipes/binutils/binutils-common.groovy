// What every version of binutils shares.
about 'The GNU assembler, linker and object file tools', homepage: 'https://www.gnu.org/software/binutils', license: 'GPL-3.0-or-later'
moduleClass 'tools'
resources time: '30m'

include 'binutils-steps'

autotools {
    outOfTree true
    enable 'plugins', 'deterministic-archives', 'new-dtags'
    // libbfd's headers would shadow those that GCC and GDB bring along. gprofng needs Bison.
    disable 'install-libbfd', 'gprofng', 'nls', 'werror'
    linkOnly([])
    // Debian's repack lacks some Info files, and only Texinfo could make them.
    vars MAKEINFO: 'true'
}

check {
    files 'bin/as', 'bin/ld', 'bin/ar', 'bin/nm', 'bin/objdump', 'bin/readelf'
    assemble()
    run cc, "-B${prefix}/bin", '-Wl,--version', prints: "GNU ld (GNU Binutils) ${version}"
    compileAndRun 'answer.c', "-B${prefix}/bin", 'libanswer.a', prints: '42'
}
