kind 'EB_FFTW', extend: ['ConfigureMake', 'mpi-runs'], versions: '3.3.10..<3.4'
about "FFTW in each of its precisions, for the target's vector units"

def letters = [single: 'f', double: '', long_double: 'l', quad: 'q']
def wanted = letters.keySet().findAll { param("with_${it}_prec", default: true, help: "Build in ${it.replace('_', ' ')} precision") }.toList()
// Elsewhere the compiler has no __float128.
if (platform.arch != 'x86_64') wanted -= 'quad'
if (!wanted) refuse 'no precision is left to build', fix: 'set with_double_prec'
def parallel = param('with_mpi', default: true, help: 'Build the MPI library, if the toolchain has an MPI') && mpiLibrary() != null
def extras = ['openmp', 'shared', 'threads'].findAll { param("with_${it}", default: true, help: "Pass --enable-${it}") }

def detect = param('auto_detect_cpu_features', default: true, help: "Use the target's vector units where no use_… says otherwise")
def present = detect ? platform.features + ('sse2' in platform.features ? ['sse'] : []) : []
def units = ['altivec', 'asimd', 'avx', 'avx2', 'avx512', 'fma4', 'neon', 'sse', 'sse2', 'sve', 'vsx'].findAll {
    def chosen = param("use_${it}", help: "Use ${it} or not, whatever the target has")
    chosen == null ? it in present : chosen
}

def precision = passes(wanted)
def single = precision == 'single'
stage {
    if (precision != 'double') enable precision == 'quad' ? 'quad-precision' : precision.replace('_', '-')
    if (parallel && precision != 'quad') enable 'mpi'
    if (toolchain.options.pic) with 'pic'
    for (extra in extras) enable extra
    if (single || precision == 'double') {
        for (unit in ['avx', 'avx2', 'avx512', 'fma4', 'sse2', 'vsx']) if (unit in units) enable unit == 'fma4' ? 'avx-128-fma' : unit
        if ('sve' in units) enable 'fma', 'armv8-cntvct-el0'
        else if ('asimd' in units || single && 'neon' in units) enable 'neon'
    }
    if (single && 'sse' in units) enable 'sse'
    // GCC's AltiVec code fails FFTW's tests on POWER.
    if (single && 'altivec' in units) enable altivec: toolchain.compiler != 'GCC' && !toolchain.system
}
if (parallel && !runsRanks()) skip 'test'
else if (parallel && param('runtest')) before('test') { allowRanks() }

// Inside a check.
def expectLibraries(endings) {
    files 'include/fftw3.f', 'include/fftw3.h', wanted.collect { "include/fftw3${it == 'single' ? '' : letters[it]}.f03" }.unique()
    if (parallel) files 'include/fftw3-mpi.f03', 'include/fftw3-mpi.h', 'long_double' in wanted ? ['include/fftw3l-mpi.f03'] : []
    for (each in wanted) {
        for (ending in endings + (parallel && each != 'quad' ? ['_mpi'] : [])) {
            files "lib/libfftw3${letters[each]}${ending}.a", 'shared' in extras ? ["lib/libfftw3${letters[each]}${ending}.so"] : []
        }
    }
}

check {
    expectLibraries([''] + ('openmp' in extras ? ['_omp'] : []) + ('threads' in extras ? ['_threads'] : []))
    files 'bin/fftw-wisdom-to-conf', wanted.collect { "bin/fftw${letters[it]}-wisdom" }
    dirs 'lib/pkgconfig'
}
