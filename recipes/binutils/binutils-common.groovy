// What every version of binutils shares.
about 'The GNU assembler, linker and object file tools', homepage: 'https://www.gnu.org/software/binutils', license: 'GPL-3.0-or-later'
moduleClass 'tools'
resources time: '30m'

autotools {
    outOfTree true
    enable 'plugins', 'deterministic-archives', 'new-dtags'
    // libbfd's headers would shadow those that GCC and GDB bring along. gprofng needs Bison.
    disable 'install-libbfd', 'gprofng', 'nls', 'werror'
    // Left alone, it would link whichever of these the build host has.
    without 'debuginfod', 'msgpack', 'zstd'
    // Debian's repack lacks some Info files, and only Texinfo could make them.
    vars MAKEINFO: 'true'
}

check {
    files 'bin/as', 'bin/ld', 'bin/ar', 'bin/nm', 'bin/objdump', 'bin/readelf'
    write 'answer.s', '.data\n.globl answer\nanswer: .long 42\n.section .note.GNU-stack,"",%progbits\n'
    run prefix / 'bin/as', 'answer.s', '-o', 'answer.o'
    run prefix / 'bin/ar', 'rcs', 'libanswer.a', 'answer.o'
    run prefix / 'bin/nm', 'libanswer.a', prints: 'D answer'
    run cc, "-B${prefix}/bin", '-Wl,--version', prints: "GNU ld (GNU Binutils) ${version}"
    compileAndRun 'answer.c', "-B${prefix}/bin", 'libanswer.a', prints: '42'
}
