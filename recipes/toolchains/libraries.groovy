toolchain 'libraries'
about 'The variables by which files find MPI, BLAS, LAPACK and FFTW'

def folders(name, provider, include = 'include') {
    env "${name}_INC_DIR", rootOf(provider) / include
    env "${name}_LIB_DIR", rootOf(provider) / 'lib'
}

def library(name, flags) {
    env "LIB${name}", flags
    env "LIB${name}_MT", "${flags} -lpthread"
}

// A site's policy may put another package in the place of each of these.
def useMpi(usual) {
    def name = mpi(usual)
    if (!name) return
    for (wrapper in [CC: 'mpicc', CXX: 'mpicxx', F77: 'mpifort', F90: 'mpifort', FC: 'mpifort']) {
        env "${wrapper.key}_SEQ", variable(wrapper.key)
        env "MPI${wrapper.key}", wrapper.value
        if (toolchain.options.usempi) env wrapper.key, wrapper.value
    }
    folders 'MPI', name
    env OMPI_MCA_rmaps_base_oversubscribe: '1'
}

// With ScaLAPACK, if the toolchain has an MPI by now.
def useBlas(usual) {
    def name = blas(usual)
    if (!name) return
    def flag = [BLIS: '-lflame -lblis', imkl: '-lmkl_rt'][name] ?: "-l${name.toLowerCase()}"
    for (prefix in ['BLAS', 'LAPACK', 'BLAS_LAPACK']) folders prefix, name, name == 'FlexiBLAS' ? 'include/flexiblas' : 'include'
    for (prefix in ['BLAS', 'LAPACK']) library prefix, "${flag} -lgfortran"
    if (toolchain.mpi) {
        folders 'SCALAPACK', 'ScaLAPACK'
        library 'SCALAPACK', "-lscalapack ${flag} -lgfortran"
    }
}

// Newer generations keep FFTW's MPI library in a module of its own.
def useFftw(mpiIsApart) {
    def name = fft('FFTW')
    if (!name) return
    def parallel = toolchain.mpi && toolchain.options.usempi
    for (prefix in ['FFT', 'FFTW']) folders prefix, parallel && mpiIsApart ? 'FFTW.MPI' : name
    env LIBFFT: parallel ? '-lfftw3_mpi -lfftw3' : '-lfftw3'
    env LIBFFT_MT: toolchain.options.openmp ? '-lfftw3_omp -lfftw3 -lpthread' : '-lfftw3 -lpthread'
}
