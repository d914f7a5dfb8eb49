recipe 'MPFR', '4.2.2'
about 'Correctly rounded floating-point arithmetic at any precision', homepage: 'https://www.mpfr.org', license: 'LGPL-3.0-or-later'
moduleClass 'math'

source gnu("mpfr-${version}.tar.xz")

dep 'GMP/6.3.0'

autotools { disable 'static' }

check {
    files 'include/mpfr.h', 'lib/libmpfr.so'
    compileAndRun 'pi.c', '-lmpfr', '-lgmp', prints: "MPFR ${version}: 3.141592653589793238462643383280"
}
