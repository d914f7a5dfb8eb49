// For a library that can be built with or without MPI. It is the toolchain's MPI, or else the shipped one.
parallel = option('mpi', default: toolchain.mpi != null, help: 'Parallel I/O with MPI')

if (parallel && toolchain.mpi) {
    toolchainVariables usempi: true
} else if (parallel) {
    suffix '-mpi'
    dep 'OpenMPI/5.0.7'
    env CC: 'mpicc', CXX: 'mpicxx', FC: 'mpifort', F90: 'mpifort'
} else if (toolchain.mpi) {
    suffix '-serial'
}
