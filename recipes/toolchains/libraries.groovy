toolchain 'libraries'
about 'The variables by which files find MPI, BLAS, LAPACK and FFTW'

def folders(name, root, include = 'include') {
    env "${name}_INC_DIR", variable(root) / include
    env "${name}_LIB_DIR", variable(root) / 'lib'
}

def library(name, flags) {
    env "LIB${name}", flags
    env "LIB${name}_MT", "${flags} -lpthread"
}

def useMpi(name, root) {
    mpi name
    for (wrapper in [CC: 'mpicc', CXX: 'mpicxx', F77: 'mpifort', F90: 'mpifort', FC: 'mpifort']) {
        env "${wrapper.key}_SEQ", variable(wrapper.key)
        env "MPI${wrapper.key}", wrapper.value
        if (toolchain.options.usempi) env wrapper.key, wrapper.value
    }
    folders 'MPI', root
    env OMPI_MCA_rmaps_base_oversubscribe: '1'
}

// With ScaLAPACK, if the toolchain has an MPI by now.
def useBlas(name, root, flag, include = 'include') {
    blas name
    for (prefix in ['BLAS', 'LAPACK', 'BLAS_LAPACK']) folders prefix, root, include
    for (prefix in ['BLAS', 'LAPACK']) library prefix, "${flag} -lgfortran"
    if (toolchain.mpi) {
        folders 'SCALAPACK', 'EBROOTSCALAPACK'
        library 'SCALAPACK', "-lscalapack ${flag} -lgfortran"
    }
}

// Newer generations keep FFTW's MPI library in a module of its own.
def useFftw(mpiIsApart) {
    fft 'FFTW'
    def parallel = toolchain.mpi && toolchain.options.usempi
    for (prefix in ['FFT', 'FFTW']) folders prefix, parallel && mpiIsApart ? 'EBROOTFFTWMPI' : 'EBROOTFFTW'
    env LIBFFT: parallel ? '-lfftw3_mpi -lfftw3' : '-lfftw3'
    env LIBFFT_MT: toolchain.options.openmp ? '-lfftw3_omp -lfftw3 -lpthread' : '-lfftw3 -lpthread'
}
