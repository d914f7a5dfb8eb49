kind 'EB_MPICH', extend: 'mpi-libraries', versions: '4..<6'
about 'MPICH, with its Fortran and C++ interfaces'

def debug = param('debug', default: false, help: 'Check arguments and keep timings, at some cost in speed')
def device = param('device', default: 'ch4', help: 'For --with-device; UCX among the dependencies makes ch4 ch4:ucx')
def abi = param('mpi_abi', default: false, help: "Also build the library with the MPI standard's ABI")
def has = { deps.has(it, system: true) }
if (abi && version < '4.3') cannotBuild 'mpi_abi needs MPICH 4.3', at: 'mpi_abi'
if (has('UCX') && device != 'ch4') cannotBuild "with UCX among the dependencies the device must be ch4, not ${device}", at: 'device'

stage {
    // The usual variables would end up in mpicc, and so in every program.
    for (flags in ['CFLAGS', 'CPPFLAGS', 'CXXFLAGS', 'FCFLAGS', 'FFLAGS', 'LDFLAGS', 'LIBS']) {
        env "MPICHLIB_${flags}", variable(flags)
        unsetenv flags
    }
    // configure stops when it sees these.
    for (old in ['F90', 'F90FLAGS']) unsetenv old

    enable 'shared', 'static', 'cxx', fortran: 'all', 'error-checking': debug ? 'all' : 'no', timing: debug ? 'runtime' : 'none'
    if (debug) enable 'debuginfo'
    if (abi) enable 'mpi-abi'
    with device: has('UCX') ? 'ch4:ucx' : device, hwloc: has('hwloc') ? deps['hwloc'].root : false
    for (library in ['UCX', 'CUDA']) if (has(library)) args "--with-${library.toLowerCase()}=${deps[library].root}"
}

check {
    files(['mpicc', 'mpicxx', 'mpiexec', 'mpiexec.hydra', 'mpif77', 'mpif90', 'mpirun'].collect { "bin/${it}" })
    files 'include/mpi.h', 'include/mpicxx.h', 'include/mpif.h'
    for (library in ['mpi', 'mpicxx', 'mpifort'] + (abi ? ['mpi_abi'] : [])) files "lib/lib${library}.a", "lib/lib${library}.so"
    dirs 'bin', 'include', 'lib'
}
def reduce = { sumOverRanks 'MPICH', [c: 'mpicc', f90: 'mpif90'] }
// With CUDA, every program needs the GPU's driver.
if (has('CUDA')) check('ranks reduce', always: true, gpu: 'nvidia') { reduce() }
else check('ranks reduce', always: true) { reduce() }
