kind 'EB_intel_minus_compilers', extend: 'intel-installers', versions: '2021..'
about "Intel's C, C++ and Fortran compilers"

def home = version < '2024' ? 'compiler/latest/linux' : 'compiler/latest'
def classic = version < '2024' ? ['intel64/icc', 'intel64/icpc', 'intel64/ifort'] : version < '2025' ? ['ifort'] : []
def programs = classic + ['dpcpp', 'icx', 'icpx', 'ifx']
def libraries = ['tbb/latest/lib/intel64/gcc4.8'] + ['compiler/lib/intel64_lin', 'lib/x64', 'lib'].collect { "${home}/${it}" }

check {
    files programs.collect { "${home}/bin/${it}" }
    dirs home
    for (program in programs) run program.tokenize('/').last(), '--version'
}

module {
    prependPath 'PATH', "${home}/bin/intel64", "${home}/bin", ifThere: true
    for (path in ['LD_LIBRARY_PATH', 'LIBRARY_PATH']) prependPath path, libraries, ifThere: true
    prependPath 'MANPATH', "${home}/share/man", 'compiler/latest/documentation/en/man/common', ifThere: true
    prependPath 'OCL_ICD_FILENAMES', "${home}/lib/libintelocl.so", "${home}/lib/x64/libintelocl.so", ifThere: true
    prependPath 'TBBROOT', 'tbb/latest', ifThere: true
    prependPath 'CPATH', 'tbb/latest/include', ifThere: true
    // Debian keeps some of the C library's headers here, where icc does not look.
    appendPath 'CPATH', '/usr/include/x86_64-linux-gnu', ifThere: true
}
