toolchain 'mkl', extend: 'runtimes'
about "The variables of Intel's MKL as BLAS, LAPACK, ScaLAPACK and FFTW"

def integers = toolchain.options.i8 ? 'ilp64' : 'lp64'

def isIntel() { toolchain.compiler == 'intel-compilers' }

def blacs() { "mkl_blacs_${toolchain.mpi in ['OpenMPI', 'NVHPC'] ? 'openmpi' : 'intelmpi'}_${integers}" }

// MKL lies some folders below its module's root.
def mklFolders(name, include = 'include') {
    env "${name}_INC_DIR", variable('MKLROOT') / include
    env "${name}_LIB_DIR", variable('MKLROOT') / 'lib/intel64'
}

// Its libraries need each other in a circle. Intel's toolchains link them statically.
def group(names) {
    def flags = "-Wl,--start-group ${names.collect { "-l${it}" }.join(' ')} -Wl,--end-group"
    isIntel() ? "-Wl,-Bstatic ${flags} -Wl,-Bdynamic" : flags
}

// Sets LIBNAME and LIBNAME_MT, with these libraries in front of MKL's three layers.
def mklLibrary(name, first) {
    def calls = "mkl_${toolchain.compiler == 'GCC' ? 'gf' : 'intel'}_${integers}"
    def threads = "mkl_${toolchain.compiler == 'GCC' ? 'gnu' : 'intel'}_thread"
    def serial = joined([group(first + [calls, 'mkl_sequential', 'mkl_core']), fortranRuntime()])
    def threaded = joined([group(first + [calls, threads, 'mkl_core']), fortranRuntime(), threadLibraries()])
    linkLines name, serial, threaded
    if (name == 'LAPACK') linkLinesAlone name, serial, threaded
}

def useMklBlas() {
    for (name in ['BLAS', 'BLAS_LAPACK', 'LAPACK'] + (toolchain.mpi ? ['BLACS', 'SCALAPACK'] : [])) mklFolders name
    for (name in ['BLAS', 'LAPACK']) mklLibrary name, []
    if (toolchain.options.i8) appendFlags CFLAGS: '-DMKL_ILP64'
    if (!toolchain.mpi) return
    linkLines 'BLACS', group([blacs()]), group([blacs()])
    mklLibrary 'SCALAPACK', ["mkl_scalapack_${integers}", blacs()]
    def own = joined([group(["mkl_scalapack_${integers}"]), fortranRuntime()])
    linkLinesAlone 'SCALAPACK', own, joined([own, threadLibraries()])
}

// MKL has FFTW's serial functions itself. Those for MPI are compiled on site: into the module imkl-FFTW, or into imkl.
def useMklFft(wrappersAreApart) {
    def pic = toolchain.options.pic ? '_pic' : ''
    def parallel = toolchain.mpi && toolchain.options.usempi
    for (name in ['FFT', 'FFTW']) {
        mklFolders name, 'include/fftw'
        if (parallel && wrappersAreApart && isIntel()) env "${name}_LIB_DIR", rootOf('imkl-FFTW') / 'lib'
    }
    def wrappers = wrappersAreApart ? [] : ["fftw3xc_${isIntel() ? 'intel' : 'gnu'}${pic}"]
    if (parallel && (isIntel() || !wrappersAreApart)) wrappers << "fftw3x_cdft_${integers}${pic}"
    mklLibrary 'FFT', wrappers + (parallel ? ['mkl_cdft_core', blacs()] : [])
}
