recipe 'OpenBLAS', '0.3.29'
about 'BLAS and LAPACK with kernels for each CPU', homepage: 'https://www.openblas.net', license: 'BSD-3-Clause'
moduleClass 'numlib'

def openblas = source(github('OpenMathLib/OpenBLAS')) {
    debian "openblas_${version}+ds.orig.tar.xz", patch: 'debian-has-no-combssq.patch'
}
// Only Debian's archive, which has no LAPACK, uses this one.
def lapack = source('lapack', "https://github.com/Reference-LAPACK/lapack/archive/v3.12.1.tar.gz", saveAs: 'lapack-3.12.1.tar.gz')
patch 'keep-optimised-routines.patch', in: lapack

requiresCompiler 'fortran', problem: 'LAPACK needs a Fortran compiler', fix: 'install gfortran, or add --toolchain GCCcore/14.2.0'
resources time: platform.cpu == 'native' ? '30m' : '90m'

build('EB_OpenBLAS', enable_ilp64: false) {
    // Its own -O2 would come after the site's level, and win.
    vars COMMON_OPT: ''
    before('build') { unless(exists('lapack-netlib')) { run 'mv', lapack, openblas / 'lapack-netlib' } }
}

check {
    files 'include/cblas.h', 'include/lapacke.h', 'lib/libopenblas.a', 'lib/libopenblas.so'
    compileAndRun 'solve.c', '-lopenblas', prints: 'x = 1.000 2.000 3.000, Ax = 7.000 13.000 1.000'
}
