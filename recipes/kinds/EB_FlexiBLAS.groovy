kind 'EB_FlexiBLAS', extend: 'CMakeMake', versions: '3.2..<4', defaults: [runtest: 'test']
about 'FlexiBLAS, with a back end for each BLAS among its dependencies'

def detect = param('blas_auto_detect', default: false, help: 'Also take the libraries that FlexiBLAS finds by itself')
def lapack = param('enable_lapack', default: true, help: 'Wrap LAPACK too')
def listed = param('backends', default: [], help: 'Dependencies, or imkl; unless set, all that are needed to run')
def first = param('flexiblas_default', default: '', help: 'The back end that programs start with; unless set, the first')

def gnu = toolchain.compiler in ['GCC', 'system']
def libraries = [
    OpenBLAS: ['openblas'], BLIS: ['blis'], 'AOCL-BLAS': ['blis-mt'], NETLIB: ['netlib'], NVPL: ['nvpl_blas_lp64_gomp', 'nvpl_blas_core'],
    imkl: (gnu ? 'mkl_gf_lp64 mkl_gnu_thread mkl_core gomp' : 'mkl_intel_lp64 mkl_intel_thread mkl_core iomp5').tokenize() + ['pthread', 'm', 'dl'],
]
def label = { it == 'AOCL-BLAS' ? 'AOCL_mt' : it }
// What a policy dropped is left out. So is MKL, whose own module brings its back end.
def backends = listed ? listed.findAll { deps.has(it) } : deps.names.findAll { !deps[it].buildOnly }
if (!backends) cannotBuild 'none of its back ends is among the dependencies', at: 'backends'
for (each in (backends + (first ? [first] : [])).findAll { !libraries[it] }) {
    cannotBuild "FlexiBLAS has no back end for ${each}; there are ${libraries.keySet().join(', ')}", at: 'backends'
}

stage {
    define BLAS_AUTO_DETECT: detect, LAPACK: lapack, FLEXIBLAS_DEFAULT: label(first ?: backends.find { true }), EXTRA: backends.collect(label)
    for (each in backends) define "${label(each)}_LIBRARY", libraries[each]
    // The tests load the back ends that were just built.
    before('test') { prependPath 'LD_LIBRARY_PATH', stageDir / 'lib' }
}
if ('imkl' in listed && !deps.has('imkl')) {
    after('install') {
        write prefix / 'etc/flexiblasrc.d/imkl.conf', """\
[IMKL]
library = libflexiblas_imkl_${gnu ? 'gnu' : 'intel'}_thread.so
[IMKL_SEQ]
library = libflexiblas_imkl_sequential.so
"""
    }
}

check {
    files 'bin/flexiblas', 'etc/flexiblasrc', 'lib/libflexiblas.so', 'lib/libflexiblas_api.so', 'lib/libflexiblas_mgmt.so'
    files((['cblas', 'flexiblas_api', 'flexiblas_mgmt'] + (lapack ? ['lapack'] : [])).collect { "include/flexiblas/${it}.h" })
    def plugins = backends.collect(label) + ['hook_dummy', 'hook_profile'] + (lapack ? ['fallback_lapack'] : [])
    files plugins.collect { "lib/flexiblas/libflexiblas_${it.toLowerCase()}.so" }
    dirs 'etc/flexiblasrc.d', 'share/man'
    run 'flexiblas', '--help'
    run 'flexiblas', 'list'
    for (each in backends) shell "flexiblas list | grep ${label(each).toUpperCase()}"
}

module { prependPath 'CPATH', 'include/flexiblas' }
