kind 'EB_scipy', extend: 'numpy-distutils', versions: '1.2..<1.18'
about "SciPy, on the toolchain's BLAS and LAPACK"

def byMeson = version >= '1.9'
def slowTests = param('enable_slow_tests', default: false, help: 'Also run the tests that are marked slow')
def lenient = param('ignore_test_result', default: !byMeson, help: 'Run the tests, and install whatever they find')
def python = fill('%(python)s')
def sitePackages = fill('lib/python%(pyshortver)s/site-packages')
def trial = scratch / unique('trial')
// In 1.11 dev.py took over from runtests.py, and it left in 1.17.
def runner = lenient || version >= '1.17' ?
    ["""-c 'import sys; import scipy; sys.exit(not scipy.test("${slowTests ? 'full' : 'fast'}", verbose=2))'"""] :
    [version >= '1.11' ? "${sourceDir}/dev.py --no-build --install-prefix ${trial}${prefix} test -v" :
        "${sourceDir}/runtests.py -v --no-build --parallel ${jobs}", slowTests ? '-m full' : '']
def tests = ['cd .. &&', python, runner]

takePythonSources()

if (byMeson) meson(in: buildDir / unique('easybuild_obj')) {
    def blas = [FlexiBLAS: 'flexiblas', OpenBLAS: 'openblas', imkl: 'mkl-dynamic-lp64-seq'][toolchain.blas]
    if (!blas) cannotBuild 'scipy needs a toolchain with FlexiBLAS, OpenBLAS or MKL', at: 'toolchain'
    define blas: blas, lapack: blas, b_ndebug: true
    command 'install', program: "ninja -j${jobs} install"
    if (pythonTests(tests)) {
        command 'test', program: pythonTests(tests), last: lenient ? '|| true' : ''
        before('test') {
            run 'ninja', 'install', env: [DESTDIR: trial]
            write sourceDir / '.coveragerc', '', append: true
            prependPath 'PYTHONPATH', "${trial}${prefix}/${sitePackages}"
            unsetenv 'LDFLAGS'
        }
    }
    // Meson leaves nothing by which pip would know that it is there.
    after('install') {
        write prefix / sitePackages / "scipy-${version}.egg-info", "Metadata-Version: 2.1\nName: scipy\nVersion: ${version}\n"
        when(exists(sourceDir / 'PKG-INFO')) { copy sourceDir / 'PKG-INFO', to: prefix / sitePackages / "scipy-${version}.egg-info" }
    }
} else pip {
    buildByPip(command: tests, trial: trial, ignoreResult: lenient)
    buildByNumpyDistutils()
}

check('scipy solves', always: true) {
    run python, '-m', 'pip', 'show', 'scipy', prints: "Version: ${version}"
    run python, '-c', 'import scipy.linalg; print(scipy.linalg.solve([[2, 1], [1, 3]], [4, 7]).round().tolist())', prints: '[1.0, 2.0]'
}
