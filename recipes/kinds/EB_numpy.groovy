kind 'EB_numpy', extend: 'numpy-distutils', versions: '1.16..<3'
about "NumPy, on the toolchain's BLAS and LAPACK"

def lenient = param('ignore_test_result', default: false, help: 'Run the tests, and install whatever they find')
def python = fill('%(python)s')
def provider = toolchain.blas ?: ['FlexiBLAS', 'imkl', 'BLIS', 'OpenBLAS'].find { deps.has(it) }
if (!provider) cannotBuild 'numpy needs a BLAS, from its toolchain or its dependencies', at: 'toolchain'
def blas = provider == 'imkl' ? 'mkl' : "${provider}".toLowerCase()

def siteSettings = """\
[DEFAULT]
library_dirs = ${blas == 'mkl' ? "${variable('BLAS_LIB_DIR')}:" : ''}${variable('LIBRARY_PATH')}
include_dirs = ${blas == 'mkl' ? "${variable('BLAS_INC_DIR')}:" : ''}${variable('CPATH')}
search_static_first = True
""" + (blas == 'mkl' ? '[mkl]\nlapack_libs =\nmkl_libs = mkl_rt\nlibraries = mkl_rt\n' : """\
[atlas]
atlas_libs = ${blas}, gfortran
[lapack]
lapack_libs = ${blas}, gfortran
""")

takePythonSources()

if (version >= '2') addPipOptions(["-Ccompile-args=-j${jobs}"])
if (version >= '1.26') addPipOptions(['allow-noblas=false', "blas${version >= '2' ? '-order' : ''}=${blas}",
    "lapack${version >= '2' ? '-order' : ''}=${blas}"].collect { "-Csetup-args=-D${it}" })

pip {
    if (version >= '2') {
        // Where spin looks for what it tests.
        buildByPip(command: 'spin test --no-build --verbose', trial: sourceDir / 'build-install', ignoreResult: lenient)
        before('install') { remove sourceDir / 'build-install' }
    } else {
        // The sections of ATLAS take any library that has CBLAS in it.
        if (blas != 'mkl') env ATLAS: '1'
        if (version < '1.26') env MATHLIB: 'm'
        replace('configure') { write 'site.cfg', siteSettings }
        buildByPip(command: "unset LDFLAGS && cd .. && ${python} -c 'import sys; import numpy; sys.exit(not numpy.test(verbose=2))'",
            trial: scratch / unique('trial'), ignoreResult: lenient)
        buildByNumpyDistutils()
    }
}

if (version < '2') module {
    def core = fill('lib/python%(pyshortver)s/site-packages/numpy/core')
    prependPath 'CPATH', core / 'include'
    prependPath 'LIBRARY_PATH', core / 'lib'
}

// With no BLAS, numpy works too, a hundred times slower.
check('numpy uses the BLAS', always: true) {
    if (version >= '1.26') run python, '-c', "import numpy; print(numpy.show_config(mode='dicts')['Build Dependencies']['blas']['name'])", prints: blas
    else run python, '-c', "import numpy; print(numpy.__config__.blas_opt_info['define_macros'])", prints: 'HAVE_CBLAS'
    run python, '-c', 'import numpy; print(numpy.linalg.solve([[2, 1], [1, 3]], [4, 7]).round().tolist())', prints: '[1.0, 2.0]'
}
