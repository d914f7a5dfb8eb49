kind 'EB_impi', extend: ['intel-installers', 'mpi-runs'], versions: '2021..'
about "Intel's MPI library"

def ownFabric = param('ofi_internal', default: true, help: "Use the providers of Intel's libfabric")
def allWrappers = param('set_mpi_wrappers_all', default: false, help: 'All three of the following')
def steered = param('set_mpi_wrappers_compiler', default: false, help: "mpicc and its kin call the toolchain's compilers")
def gnuAliases = param('set_mpi_wrapper_aliases_gcc', default: false, help: 'mpigcc and mpigxx call GCC even so')
def intelAliases = param('set_mpi_wrapper_aliases_intel', default: false, help: "mpiicc and its kin call Intel's compilers even so")
def rebuildsBindings = param('rebuild_f08_bindings', default: false, help: "Compile the module mpi_f08 with the toolchain's compiler")

def mpi = 'mpi/latest'
def isFlat = version >= '2021.11'
def libraries = isFlat ? "${mpi}/lib" : "${mpi}/lib/release"
def modules = isFlat ? "${mpi}/include/mpi" : "${mpi}/include"
def extras = isFlat ? "${mpi}/opt/mpi" : mpi

if (rebuildsBindings) step('bindings', in: scratch) {
    run 'tar', '-xzf', prefix / "${extras}/binding/intel-mpi-binding-kit.tar.gz"
    run 'make', "MPI_INST=${prefix / mpi}", "F90=${variable('FC')}", "NAME=${variable('FC')}", in: 'f08'
    copy prefix / "${modules}/*.mod", into: prefix / "${modules}/originals"
    copy "f08/include/${variable('FC')}/*.mod", into: prefix / modules
}

check {
    files(['mpiicc', 'mpiicpc', 'mpiifort'].collect { "${mpi}/bin/${it}" })
    files(['mpi', 'mpicxx', 'mpif', 'mpio', 'mpiof'].collect { "${mpi}/include/${it}.h" })
    files(['mpi', 'mpi_base', 'mpi_constants', 'mpi_sizeofs'].collect { "${modules}/${it}.mod" })
    files "${libraries}/libmpi.so", "${libraries}/libmpi.a"
    run 'mpicc', "-cc=${cc}", prefix / "${extras}/test/test.c", '-o', 'mpi_test'
    allowRanks('impi')
    if (runsRanks()) run 'mpirun', '-n', '2', './mpi_test'
}

module {
    setenv I_MPI_ROOT: prefix / mpi
    prependPath 'PATH', "${mpi}/libfabric/bin", "${mpi}/bin", ifThere: true
    for (path in ['LD_LIBRARY_PATH', 'LIBRARY_PATH']) {
        prependPath path, ["${mpi}/libfabric/lib", libraries, "${mpi}/lib"].unique(), ifThere: true
    }
    prependPath 'CPATH', "${mpi}/include"
    prependPath 'MANPATH', isFlat ? "${mpi}/share/man" : "${mpi}/man", ifThere: true
    if (ownFabric) prependPath 'FI_PROVIDER_PATH', "${mpi}/libfabric/lib/prov", ifThere: true
    // The provider for UCX would otherwise ask for transports that only recent InfiniBand has.
    if (deps.has('UCX')) setenv UCX_TLS: 'all'

    if (steered || allWrappers) setenv I_MPI_CC: cc, I_MPI_CXX: cxx, I_MPI_F77: fc, I_MPI_F90: fc, I_MPI_FC: fc
    if (gnuAliases || allWrappers) alias mpigcc: 'mpigcc -cc=gcc', mpigxx: 'mpigxx -cxx=g++'
    if (intelAliases || allWrappers) {
        def hasIcc = toolchain.name != 'intel-compilers' || toolchain.version < '2024'
        alias mpiicc: "mpiicc -cc=${hasIcc ? 'icc' : 'icx'}", mpiicpc: "mpiicpc -cxx=${hasIcc ? 'icpc' : 'icpx'}",
            mpiifort: 'mpiifort -f90=ifort'
        if (isFlat) alias mpiicx: 'mpiicx -cc=icx', mpiicpx: 'mpiicpx -cxx=icpx', mpiifx: 'mpiifx -f90=ifx'
    }
}
