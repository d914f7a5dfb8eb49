kind 'EB_OpenBLAS', extend: 'ConfigureMake', versions: '0.3.20..<0.4'
about 'OpenBLAS with LAPACK, also with 64-bit integers'

def wide = param('enable_ilp64', default: true, help: 'Also build libraries with 64-bit integers')
def librarySuffix = param('ilp64_lib_suffix', default: '64', help: 'Ends the name of the one with the usual symbols; empty for none')
def symbolSuffix = param('ilp64_symbol_suffix', default: '64_', help: 'Ends the name and the symbols of the other; empty for none')
def lapackTests = param('run_lapack_tests', default: false, help: "Run LAPACK's test suite too")
def inexact = param('max_failing_lapack_tests_num_errors', default: 0, help: 'How many of its tests may miss their accuracy')
def broken = param('max_failing_lapack_tests_other_errors', default: 0, help: 'How many may fail in other ways')

// Each build installs the same headers, so the one with the usual integers comes last.
def variant = passes([wide && symbolSuffix ? 'symbols' : '', wide && librarySuffix ? 'library' : '', 'usual'].findAll { it })

def settings = [BINARY: '64', CC: variable('CC'), FC: variable('FC'), MAKE_NB_JOBS: '-1', USE_OPENMP: '1', USE_THREAD: '1']
if (variant == 'symbols') settings += [INTERFACE64: '1', SYMBOLSUFFIX: symbolSuffix]
if (variant == 'library') settings += [INTERFACE64: '1', LIBPREFIX: "libopenblas${librarySuffix}"]
// OpenBLAS takes the kernels of the host that builds it, unless it may choose them at run time.
def oldest = platform.cpu == 'native' ? '' : platform.select(x86_64: 'GENERIC', aarch64: 'ARMV8', ppc64le: 'POWER8', default: '')
if (platform.cpu != 'native') settings.DYNAMIC_ARCH = '1'
def written = param('buildopts')
def target = (written instanceof String ? written.tokenize() : []).find { it.startsWith('TARGET=') }?.replaceAll(/^TARGET=|['"]/, '')
if (target ?: oldest) settings.TARGET = target ?: oldest

// Files list these for the target lapack-timing, which nothing here makes.
withoutPatches 'large.tgz', 'timing.tgz'
replace('configure') { }
stage {
    vars settings
    if (version < '0.3.23') targets 'libs', 'netlib', written.contains('BUILD_RELAPACK=1') ? ['re_lapack'] : []
    // Taken from the environment, CFLAGS would grow at each level of make.
    targets 'shared', "CFLAGS=${variable('CFLAGS')}"
    def more = param('runtest')
    command 'test', program: ['make tests', lapackTests ? 'lapack-test' : '', more && more != true ? more : ''],
        last: '2>&1 | tee tests.log; exit $PIPESTATUS'
    installArgs "PREFIX=${prefix}"
}
for (name in ['test', 'install']) before(name) { unsetenv 'CFLAGS' }
before('test') { env OMP_NUM_THREADS: jobs, OPENBLAS_NUM_THREADS: jobs }
after('test') {
    run 'awk', '-v', "lapack=${lapackTests}", '-v', "inexact=${inexact}", '-v', "broken=${broken}", '-f', file('judge-tests.awk'), 'tests.log'
}
if (variant == 'library') {
    after('install') {
        each(glob(prefix / 'lib/pkgconfig/openblas64.pc')) { file ->
            run 'sed', '-i', '-e', "s/^libsuffix=.*/libsuffix=${librarySuffix}/", '-e', 's/^Name: openblas$/&64/', file
        }
    }
}

check {
    files(['cblas', 'f77blas', 'lapacke', 'lapacke_config', 'lapacke_mangling', 'lapacke_utils', 'openblas_config'].collect { "include/${it}.h" })
    for (ending in [''] + (wide ? [librarySuffix, symbolSuffix].findAll { it } : [])) {
        files "lib/libopenblas${ending}.a", "lib/libopenblas${ending}.so"
    }
}
