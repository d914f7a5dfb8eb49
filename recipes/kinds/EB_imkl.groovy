kind 'EB_imkl', extend: ['intel-installers', 'mkl-wrappers'], versions: '2021..'
about "Intel's Math Kernel Library"

def withWrappers = param('interfaces', default: true, help: 'Compile the wrappers for FFTW')
def forFlexiblas = param('flexiblas', default: true, help: 'Link libraries that FlexiBLAS can load')

def mkl = 'mkl/latest'
def libraries = "${mkl}/lib/intel64"
def openmp = version < '2024' ? 'compiler/latest/linux/compiler/lib/intel64_lin' : 'compiler/latest/lib'
def examples = version < '2024' ? "${mkl}/examples" : "${mkl}/share/doc/mkl/examples"
def builder = version < '2024' ? "${mkl}/tools/builder" : "${mkl}/share/mkl/tools/builder"
def threadings = [sequential: ['threading=sequential'], gnu_thread: ['parallel=gnu'],
    intel_thread: ['parallel=intel', "SYSTEM_LIBS=-lm -ldl -L${prefix / openmp}"]]

after('install') {
    each(glob(prefix / "${examples}/examples_*.tgz")) { archive -> run 'tar', '-xzf', archive, '-C', prefix / examples }
    // Linker scripts under the names of MKL 10, which old makefiles still use.
    def threaded = 'libmkl_intel_lp64.a libmkl_intel_thread.a libmkl_core.a'
    for (script in ['libmkl.so': '-lmkl_intel_lp64 -lmkl_intel_thread -lmkl_core', 'libmkl_em64t.a': threaded,
            'libmkl_lapack.a': threaded, 'libmkl_solver.a': 'libmkl_solver_lp64.a',
            'libmkl_scalapack.a': 'libmkl_scalapack_lp64.a', 'libmkl_cdft.a': 'libmkl_cdft_core.a']) {
        def path = prefix / "${libraries}/${script.key}"
        unless(exists(path)) { write path, "GROUP (${script.value})\n" }
    }
}
if (withWrappers) step('wrappers') { buildWrappers(prefix / mkl, prefix / libraries) }
if (forFlexiblas) step('flexiblas', in: prefix / builder) {
    // Another MKL's would win over the makefile's own.
    unsetenv 'MKLROOT'
    mkdir prefix / "${libraries}/flexiblas"
    shell 'cat blas_example_list cblas_example_list lapack_example_list >', quote(scratch / 'functions')
    for (threading in threadings) {
        run 'make', 'libintel64', 'IFACE_COMP_PART=gf', "export=${scratch / 'functions'}",
            "name=${prefix / libraries}/flexiblas/libflexiblas_imkl_${threading.key}", threading.value
    }
}

check {
    def layers = ['core', 'blacs_intelmpi_lp64', 'blacs_intelmpi_ilp64', 'scalapack_lp64', 'scalapack_ilp64'] + threadings.keySet()
    files layers.collect { "${libraries}/libmkl_${it}.so" }
    if (withWrappers) files wrapperFiles().collect { "${libraries}/${it}" }
    if (forFlexiblas) files threadings.keySet().collect { "${libraries}/flexiblas/libflexiblas_imkl_${it}.so" }
    files "${mkl}/include/mkl.h"
    dirs "${mkl}/bin", "${mkl}/include", libraries
}

module {
    setenv MKLROOT: prefix / mkl, MKL_EXAMPLES: prefix / examples
    for (path in ['LD_LIBRARY_PATH', 'LIBRARY_PATH']) prependPath path, libraries, openmp, ifThere: true
    prependPath 'CPATH', "${mkl}/include/fftw", "${mkl}/include"
    prependPath 'CMAKE_PREFIX_PATH', mkl
    prependPath 'PKG_CONFIG_PATH', "${mkl}/lib/pkgconfig", "${mkl}/tools/pkgconfig", ifThere: true
    if (forFlexiblas) prependPath 'FLEXIBLAS_LIBRARY_PATH', "${libraries}/flexiblas"
}
