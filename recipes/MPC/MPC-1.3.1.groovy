recipe 'MPC', '1.3.1'
about 'Correctly rounded complex arithmetic at any precision', homepage: 'https://www.multiprecision.org/mpc', license: 'LGPL-3.0-or-later'
moduleClass 'math'

source gnu("mpc-${version}.tar.gz")

dep 'GMP/6.3.0'
dep 'MPFR/4.2.2'

autotools { disable 'static' }

check {
    files 'include/mpc.h', 'lib/libmpc.so'
    compileAndRun 'square-root.c', '-lmpc', '-lmpfr', '-lgmp', prints: "MPC ${version}: sqrt(-4) = 0+2i"
}
