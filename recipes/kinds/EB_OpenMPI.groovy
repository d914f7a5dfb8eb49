kind 'EB_OpenMPI', extend: 'mpi-libraries', versions: '4.1.4..<6', defaults: [runtest: 'check']
about 'Open MPI, on exactly the libraries that are among its dependencies'

def five = version >= '5'
def bundled = ['hwloc', 'libevent', 'PMIx'] + (five ? ['PRRTE'] : [])
def optional = [cuda: 'CUDA', ofi: 'libfabric', ucx: 'UCX', ucc: 'UCC']
def written = param('configopts')
def has = { deps.has(it, system: true) }
def names = { option -> written.contains("--with-${option}") || written.contains("--without-${option}") }

if (has('PMIx') != has('libevent')) {
    cannotBuild 'Open MPI and PMIx must share one libevent: depend on both PMIx and libevent, or on neither'
}

stage {
    enable 'mpirun-prefix-by-default', 'shared'
    // Left to itself, configure would take whatever the build host happens to have.
    for (library in bundled) args "--with-${library.toLowerCase()}=${has(library) ? deps[library].root : 'internal'}"
    for (each in optional) {
        if (!names(each.value.toLowerCase())) args "--with-${each.key}=${has(each.value) ? deps[each.value].root : 'no'}"
    }
    // Beside UCX, the older InfiniBand transport only prints warnings.
    def ucx = names('ucx') ? !written.contains('--with-ucx=no') && !written.contains('--without-ucx') : has('UCX')
    if (!five && ucx) without 'verbs'
}

check {
    files(['mpicc', 'mpicxx', 'mpif90', 'mpifort', 'mpirun', 'ompi_info', 'opal_wrapper'].collect { "bin/${it}" })
    files(['mpi', 'mpi-ext', 'mpi_portable_platform', 'mpif', 'mpif-config'].collect { "include/${it}.h" })
    files 'lib/libmpi.so', 'lib/libmpi_mpifh.so', 'lib/libopen-pal.so'
    if (!five) files 'bin/orterun', 'lib/libompitrace.so', 'lib/libopen-rte.so'
    else if (!has('PRRTE')) files 'bin/prterun', 'include/prte.h', 'lib/libprrte.so'
}
check('the wrappers find their compilers', always: true) {
    def maker = toolchain.compiler == 'GCC' ? 'Free Software Foundation' : ''
    for (wrapper in ['mpicc', 'mpicxx', 'mpif90', 'mpifort']) run wrapper, '--version', prints: maker
}
check('ranks reduce', always: true) { sumOverRanks 'OpenMPI', [c: 'mpicc', f90: 'mpifort'] }
