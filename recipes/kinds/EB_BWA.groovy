kind 'EB_BWA', extend: 'ConfigureMake', versions: '0.7'
about 'BWA, with its library and headers'

def programs = ['bwa', 'qualfa2fq.pl', 'xa2multi.pl']

stage {
    replace('configure') { }
    // The shell fills these in, since prebuildopts may have changed them.
    command 'build', last: ['CC', 'CFLAGS'].findAll { !param('buildopts').contains("${it}=") }.collect { "${it}=\"\$${it}\"" }
    replace('install') {
        copy programs, into: prefix / 'bin'
        copy '*.h', into: prefix / 'include/bwa'
        copy 'libbwa.a', into: prefix / 'lib'
        copy 'bwa.1', into: prefix / 'man/man1'
    }
}

check {
    files programs.collect { "bin/${it}" }, 'include/bwa/bwa.h', 'lib/libbwa.a'
    shell "bwa 2>&1 | grep 'index sequences in the FASTA format'"
}
