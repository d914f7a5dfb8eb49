recipe 'FFTW', '3.3.10'
about 'Discrete Fourier transforms', homepage: 'https://www.fftw.org', license: 'GPL-2.0-or-later'
moduleClass 'numlib'

source "https://www.fftw.org/fftw-${version}.tar.gz"

resources time: '25m'

// Only GCC has quad precision. With a toolchain that has an MPI, the MPI libraries are built too.
build('EB_FFTW', with_quad_prec: false, toolchainopts: [pic: true]) { disable 'dependency-tracking' }

check {
    files 'include/fftw3.h', 'lib/libfftw3.so'
    compileAndRun 'transform.c', '-lfftw3', '-lm', prints: '10+0i -2+2i -2+0i'
}
