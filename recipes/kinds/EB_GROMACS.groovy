kind 'EB_GROMACS', extend: ['CMakeMake', 'mpi-runs'], versions: '2021..<2027', overrides: [build_shared_libs: true]
about 'GROMACS in each precision, with threads and with MPI'

def cuda = deps.has('CUDA')
def wantsDouble = param('double_precision', help: 'Build in double precision; unless set, only without CUDA')
def precisions = (param('single_precision', default: true, help: 'Build in mixed precision') ? [''] : []) +
    (wantsDouble || wantsDouble == null && !cuda ? ['_d'] : [])
if (cuda && wantsDouble) refuse 'GROMACS has no double precision on GPUs', at: 'double_precision'
if (!precisions) refuse 'no precision is left to build', fix: 'set single_precision or double_precision'
def threads = param('thread_mpi', default: true, help: 'Beside gmx_mpi, also build gmx, which needs no MPI') || !toolchain.options.usempi
def suffixes = precisions.collectMany { (threads ? [it] : []) + (toolchain.options.usempi ? ["_mpi${it}"] : []) }

def launcher = param('mpiexec', default: 'mpirun', help: "Starts the tests' ranks")
def countFlag = param('mpiexec_numproc_flag', default: '-np', help: 'Its option for their number')
def ranks = param('mpi_numprocs', default: 0, help: 'Their number, if not that of the jobs')
def python = param('python_pkg', help: 'Build the Python package; unless set, if Python is a dependency')
def plumed = param('plumed', help: "Apply PLUMED's patch; unless set, if PLUMED is a dependency")
def anyPlumed = param('ignore_plumed_version_check', default: false, help: 'Try the patch even if PLUMED does not list this version')
if (python && !deps.has('Python')) cannotBuild 'python_pkg needs Python among the dependencies', at: 'python_pkg'
if (plumed && !deps.has('PLUMED')) cannotBuild 'plumed needs PLUMED among the dependencies', at: 'plumed'
def patched = deps.has('PLUMED') && plumed != false
if (!toolchain.blas) cannotBuild 'GROMACS needs a toolchain with a BLAS'

// Left to itself, GROMACS takes the vector unit of the host that builds it.
def units = [avx512bw: 'AVX_512', avx2: 'AVX2_256', avx: 'AVX_256', sse4_1: 'SSE4.1', sse2: 'SSE2', asimd: 'ARM_NEON_ASIMD', vsx: 'IBM_VSX']
def simd = platform.cpu == 'native' ? null : units.find { it.key in platform.features }?.value ?: 'None'

def variant = passes(suffixes)
def parallel = variant.startsWith('_mpi')
def tests = param('runtest')
def tested = tests != false && (!parallel || runsRanks())
stage {
    define GMX_MPI: parallel, GMX_THREAD_MPI: !parallel, GMX_DOUBLE: variant.endsWith('_d'), GMX_OPENMP: toolchain.options.openmp ? true : false,
        GMX_GPU: cuda ? 'CUDA' : 'OFF', GMXAPI: true, GMX_PREFER_STATIC_LIBS: false, GMX_EXTERNAL_BLAS: true, GMX_EXTERNAL_LAPACK: true,
        GMX_VERSION_STRING_OF_FORK: patched ? "Ladle-PLUMED-${deps['PLUMED'].version}" : 'Ladle', GMX_SIMD: simd
    if (version < '2023') define GMX_X11: false
    if (cuda) define CUDA_TOOLKIT_ROOT_DIR: deps['CUDA'].root, GMX_CUDA_TARGET_SM: fill('%(cuda_cc_cmake)s')
    if (parallel && tested) {
        define MPIEXEC_EXECUTABLE: capture("launcher${variant}", 'sh', '-c', 'command -v "$0"', launcher),
            MPIEXEC_NUMPROC_FLAG: countFlag, NUMPROC: ranks ?: jobs
    }
    if (deps.has('Python')) define GMX_PYTHON_PACKAGE: python != false, Python3_FIND_VIRTUALENV: 'STANDARD'
    if (part.sources.any { it.fileName.startsWith('regressiontests') }) define REGRESSIONTEST_PATH: buildDir / "regressiontests-${version}"
    if (toolchain.blas == 'imkl') define GMX_FFT_LIBRARY: 'mkl'
    else if (toolchain.blas in ['FlexiBLAS', 'OpenBLAS']) {
        for (name in ['BLAS', 'LAPACK']) define "GMX_${name}_USER", "${variable("${name}_LIB_DIR")}/lib${toolchain.blas.toLowerCase()}.so"
    } else if (toolchain.blas) define GMX_BLAS_USER: variable('LIBBLAS'), GMX_LAPACK_USER: variable('LIBLAPACK')
    command 'test', program: ['make', tests && tests != true ? tests : 'check', "-j${jobs}"]
    installArgs "-j${jobs}"
}
if (patched) {
    before('configure') {
        if (!anyPlumed) run 'plumed-patch', '-l', prints: "gromacs-${version}"
        run 'plumed-patch', '-p', '-e', "gromacs-${version}", '-m', 'shared'
    }
}
// This library has one name in all variants, and the next one's tests would load it from the prefix.
if (variant != suffixes.last()) after('install') { remove prefix / 'lib/libnblib*' }
if (!tested) skip 'test'
else before('test') {
    env OMP_NUM_THREADS: '1'
    if (parallel) allowRanks()
}

check {
    for (ending in suffixes) files "bin/gmx${ending}", "lib/libgromacs${ending}.so"
    dirs 'include/gromacs', 'lib/pkgconfig'
}
