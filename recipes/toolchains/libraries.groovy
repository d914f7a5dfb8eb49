toolchain 'libraries', extend: 'mkl'
about 'The variables by which files find MPI, BLAS, LAPACK and FFTW'

def foldersIn(name, root, include = 'include') {
    env "${name}_INC_DIR", root / include
    env "${name}_LIB_DIR", root / 'lib'
}

def folders(name, provider, include = 'include') { foldersIn name, rootOf(provider), include }

// In flags, the library's own comes first.
def library(name, flags) {
    def all = joined([flags, fortranRuntime()])
    linkLines name, all, joined([all, threadLibraries()])
    def own = joined([flags.tokenize()[0], fortranRuntime()])
    if (name != 'BLAS') linkLinesAlone name, own, name == 'LAPACK' ? joined([own, threadLibraries()]) : own
}

def mpiWrappers(name) {
    if (name != 'impi') return ['mpicc', 'mpicxx', name == 'MPICH' ? 'mpif77' : 'mpifort', 'mpifort', 'mpifort']
    toolchain.compiler == 'intel-compilers' ? ['mpiicc', 'mpiicpc', 'mpiifort', 'mpiifort', 'mpiifort'] :
        ['mpicc', 'mpicxx', 'mpif77', 'mpif90', 'mpif90']
}

// A toolchain that extends the caller, or a site's policy, may put another package in the place of each of these.
def useMpi(usual) {
    def name = mpi(usual)
    if (!name) return
    // Wrappers call the compilers that they were built with, and a family may have others.
    def steering = name == 'impi' ? ['I_MPI', 'MPICH'] : name in ['OpenMPI', 'NVHPC'] ? ['OMPI'] : ['MPICH']
    for (pair in [['CC', 'CXX', 'F77', 'F90', 'FC'], mpiWrappers(name)].transpose()) {
        env "${pair[0]}_SEQ", variable(pair[0])
        for (prefix in steering) env "${prefix}_${pair[0]}", variable(pair[0])
        env "MPI${pair[0]}", pair[1]
        if (toolchain.options.usempi) env pair[0], pair[1]
    }
    // These two lie some folders below their module's root.
    foldersIn 'MPI', name == 'impi' ? variable('I_MPI_ROOT') : name == 'NVHPC' ? variable('MPI_HOME') : rootOf(name)
    if (name == 'OpenMPI') env OMPI_MCA_rmaps_base_oversubscribe: '1'
    if (name == 'impi' && toolchain.options.usempi && toolchain.options.openmp) {
        for (flags in ['CFLAGS', 'CXXFLAGS', 'FFLAGS', 'FCFLAGS', 'F90FLAGS']) appendFlags flags, '-mt_mpi'
    }
}

// With ScaLAPACK, if the toolchain has an MPI by now.
def useBlas(usual) {
    def name = blas(usual)
    if (!name) return
    if (name == 'imkl') return useMklBlas()
    if (name == 'NVHPC') return useNvidiaBlas()
    def flag = "-l${name.toLowerCase()}"
    def include = [FlexiBLAS: 'include/flexiblas', BLIS: 'include/blis'][name] ?: 'include'
    for (prefix in ['BLAS', 'BLAS_LAPACK']) folders prefix, name, include
    library 'BLAS', flag

    // BLIS alone has no LAPACK.
    def lapack = name == 'BLIS' ? "-lflame ${flag}" : flag
    if (name == 'BLIS') folders 'LAPACK', 'libFLAME'
    else folders 'LAPACK', name, include
    library 'LAPACK', lapack

    if (toolchain.mpi) {
        folders 'SCALAPACK', 'ScaLAPACK'
        library 'SCALAPACK', "-lscalapack ${lapack}"
    }
}

def useNvidiaBlas() {
    def compilers = rootOf('NVHPC') / "Linux_${platform.arch}" / variable('EBVERSIONNVHPC') / 'compilers'
    def integers = toolchain.options.i8 ? 'ilp64' : 'lp64'
    for (prefix in ['BLAS', 'BLAS_LAPACK', 'LAPACK']) foldersIn prefix, compilers
    foldersIn 'SCALAPACK', variable('MPI_HOME')
    library 'BLAS', '-lblas'
    library 'LAPACK', '-llapack -lblas'
    library 'SCALAPACK', "-lscalapack_${integers} -llapack_${integers} -lblas_${integers} -llapack -lblas"
}

// Newer generations keep FFTW's MPI library in a module of its own.
def useFftw(mpiIsApart, usual = 'FFTW') {
    def name = fft(usual)
    if (!name) return
    if (name == 'imkl') return useMklFft(mpiIsApart)
    def parallel = toolchain.mpi && toolchain.options.usempi
    for (prefix in ['FFT', 'FFTW']) folders prefix, parallel && mpiIsApart ? 'FFTW.MPI' : name
    linkLines 'FFT', parallel ? '-lfftw3_mpi -lfftw3' : '-lfftw3',
        joined([toolchain.options.openmp ? '-lfftw3_omp' : '', '-lfftw3', threadLibraries()])
}
