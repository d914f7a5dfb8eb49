kind 'EB_METIS', extend: 'ConfigureMake', versions: '5.1'
about 'METIS, by the makefile that drives its CMake build'

stage {
    command 'configure', program: 'make config', last: quote("prefix=${prefix}"), without: '--prefix'
    targets 'LIBDIR=', toolchain.options.pic ? ["CC=${variable('CC')} -fPIC"] : []
}

check {
    files(['cmpfillin', 'gpmetis', 'graphchk', 'm2gmetis', 'mpmetis', 'ndmetis'].collect { "bin/${it}" })
    files 'include/metis.h', param('configopts').contains('shared=1') ? 'lib/libmetis.so' : 'lib/libmetis.a'
}
