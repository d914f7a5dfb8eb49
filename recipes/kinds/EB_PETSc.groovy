kind 'EB_PETSc', extend: ['ConfigureMake', 'mpi-runs'], versions: '3.17..<4', defaults: [runtest: 'test']
about "PETSc on the toolchain's libraries, with an interface to each of its dependencies"

def on = toolchain.options
def shared = param('shared_libs', default: false, help: 'Build shared libraries')
def testJobs = param('test_parallel', default: 0, help: 'How many tests run at once, if not as many as there are jobs')
def needed = deps.names.findAll { !deps[it].buildOnly }
def python = 'Python' in needed
// MPI's old C++ bindings are not built everywhere. Programs that use PETSc must not inherit these flags.
def noBindings = '-DOMPI_SKIP_MPICXX -DMPICH_SKIP_MPICXX'
if (!toolchain.blas) cannotBuild 'PETSc needs a toolchain with a BLAS'

def ofToolchain(name, libraries) { "-L${variable("${name}_LIB_DIR")} ${variable(libraries)}" }
def listOf(root, libraries) { "[${join(',', libraries.collect { root / "lib/lib${it}" })}]" }

env PETSC_DIR: sourceDir
stage {
    with cc: variable('CC'), cxx: variable('CXX'), fc: variable('F90'), 'build-step-np': jobs, x: '0', 'windows-graphics': '0',
        'shared-libraries': shared ? '1' : '0', debugging: on.debug ? '1' : '0', pic: on.pic ? '1' : '0'
    args "--COPTFLAGS=${variable('CFLAGS')}", "--CXXOPTFLAGS=${variable('CXXFLAGS')} ${noBindings}", "--FOPTFLAGS=${variable('F90FLAGS')}"
    if (on.usempi) with mpi: '1'
    if (python && deps.has('SciPy-bundle')) with numpy: '1'
    if (python && shared && deps.has('mpi4py')) with mpi4py: '1'

    with 'blas-lapack-lib': ofToolchain('BLAS_LAPACK', 'LIBLAPACK')
    if (toolchain.mpi) with scalapack: '1', 'scalapack-lib': ofToolchain('SCALAPACK', 'LIBSCALAPACK')
    if (toolchain.fft == 'FFTW') with fftw: '1', 'fftw-lib': ofToolchain('FFTW', 'LIBFFT'), 'fftw-include': variable('FFTW_INC_DIR')
    for (each in needed - 'BLACS BLAS CMake FFTW LAPACK mpi4py numpy ScaLAPACK SciPy-bundle SCOTCH SuiteSparse'.tokenize()) {
        args "--with-${each.toLowerCase()}=1", "--with-${each.toLowerCase()}-dir=${deps[each].root}"
    }
    if (deps.has('SCOTCH') && deps['SCOTCH'].version >= '7') {
        def root = deps['SCOTCH'].root
        def libraries = 'ptesmumps ptscotchparmetisv3 ptscotch ptscotcherr esmumps scotch scotcherr'.tokenize()
        with ptscotch: '1', 'ptscotch-include': "[${root}/include]", 'ptscotch-lib': listOf(root, libraries.collect { "${it}.a" })
    }
    if (deps.has('SuiteSparse')) {
        def suite = deps['SuiteSparse']
        def libraries = "umfpack klu spqr cholmod btf ccolamd colamd cxsparse ldl rbio ${suite.version >= '6' ? 'spex' : 'sliplu'} camd amd".tokenize()
        // From 7.4 on, the headers are in a folder of their own unless its file says otherwise.
        def headers = capture('headers', 'sh', '-c', 'ls -d "$0" "$0/suitesparse" 2>/dev/null | paste -sd,', suite.root / 'include')
        with suitesparse: '1', 'suitesparse-include': "[${headers}]", 'suitesparse-lib': listOf(suite.root, libraries.collect { "${it}.so" })
    }

    // Its makefile starts a parallel make by itself.
    command 'build', program: 'make'
    targets "PETSC_DIR=${sourceDir}", "MAKE_NP=${jobs}"
    def tests = param('runtest')
    if (tests) command 'test', program: ['make -j', testJobs ?: jobs, tests == true ? 'test' : tests]
}
if (!runsRanks()) skip 'test'
else if (param('runtest')) before('test') { allowRanks() }
after('install') {
    run 'sed', '-i', '-E', "/^(CXX_FLAGS|CXX_LINKER_FLAGS|CONFIGURE_OPTIONS) = /s/${noBindings}//", prefix / 'lib/petsc/conf/petscvariables'
}

check {
    files 'lib/petsc/bin/petscmpiexec', 'lib/petsc/conf/petscvariables', shared ? 'lib/libpetsc.so' : 'lib/libpetsc.a'
    dirs 'include'
    if (python) run 'python', '-m', 'PetscBinaryIO', '--help'
}

module {
    setenv 'PETSC_DIR', prefix
    prependPath 'PATH', 'lib/petsc/bin'
    if (python) prependPath 'PYTHONPATH', 'lib/petsc/bin'
}
