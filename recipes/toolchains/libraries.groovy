toolchain 'libraries'
about 'The variables by which files find MPI, BLAS, LAPACK and FFTW'

def folders(name, provider, include = 'include') {
    // MKL lies some folders below its module's root.
    def mkl = provider == 'imkl'
    def root = mkl ? variable('MKLROOT') : rootOf(provider)
    env "${name}_INC_DIR", root / include
    env "${name}_LIB_DIR", root / (mkl ? 'lib/intel64' : 'lib')
}

def library(name, flags) {
    env "LIB${name}", flags
    env "LIB${name}_MT", "${flags} -lpthread"
}

// A toolchain that extends the caller, or a site's policy, may put another package in the place of each of these.
def useMpi(usual) {
    def name = mpi(usual)
    if (!name) return
    for (wrapper in [CC: 'mpicc', CXX: 'mpicxx', F77: 'mpifort', F90: 'mpifort', FC: 'mpifort']) {
        env "${wrapper.key}_SEQ", variable(wrapper.key)
        env "MPI${wrapper.key}", wrapper.value
        if (toolchain.options.usempi) env wrapper.key, wrapper.value
    }
    folders 'MPI', name
    if (name == 'OpenMPI') env OMPI_MCA_rmaps_base_oversubscribe: '1'
}

// With ScaLAPACK, if the toolchain has an MPI by now.
def useBlas(usual) {
    def name = blas(usual)
    if (!name) return
        def flag = name == 'imkl' ? '-lmkl_rt' : "-l${name.toLowerCase()}"
    def include = [FlexiBLAS: 'include/flexiblas', BLIS: 'include/blis'][name] ?: 'include'
    for (prefix in ['BLAS', 'BLAS_LAPACK']) folders prefix, name, include
    library 'BLAS', "${flag} -lgfortran"

    // BLIS alone has no LAPACK.
    def lapack = name == 'BLIS' ? "-lflame ${flag}" : flag
    if (name == 'BLIS') folders 'LAPACK', 'libFLAME'
    else folders 'LAPACK', name, include
    library 'LAPACK', "${lapack} -lgfortran"

    if (toolchain.mpi && name == 'imkl') {
        def blacs = toolchain.mpi == 'OpenMPI' ? 'openmpi' : 'intelmpi'
        folders 'SCALAPACK', name
        library 'SCALAPACK', "-lmkl_scalapack_lp64 -lmkl_blacs_${blacs}_lp64 ${flag} -lgfortran"
    } else if (toolchain.mpi) {
        folders 'SCALAPACK', 'ScaLAPACK'
        library 'SCALAPACK', "-lscalapack ${lapack} -lgfortran"
    }
}

// Newer generations keep FFTW's MPI library in a module of its own.
def useFftw(mpiIsApart) {
    def name = fft('FFTW')
    if (!name) return
    if (name == 'imkl') {
        for (prefix in ['FFT', 'FFTW']) folders prefix, name, 'include/fftw'
        library 'FFT', '-lmkl_rt'
        return
    }
    def parallel = toolchain.mpi && toolchain.options.usempi
    for (prefix in ['FFT', 'FFTW']) folders prefix, parallel && mpiIsApart ? 'FFTW.MPI' : name
    env LIBFFT: parallel ? '-lfftw3_mpi -lfftw3' : '-lfftw3'
    env LIBFFT_MT: toolchain.options.openmp ? '-lfftw3_omp -lfftw3 -lpthread' : '-lfftw3 -lpthread'
}
