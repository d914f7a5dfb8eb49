recipe 'GMP', '6.3.0'
about 'Arithmetic on integers and fractions of any size', homepage: 'https://gmplib.org', license: 'LGPL-3.0-or-later OR GPL-2.0-or-later'
moduleClass 'math'

source(gnu("gmp-${version}.tar.bz2")) {
    debian "gmp_${version}+dfsg.orig.tar.xz", patch: 'debian-has-no-doc.patch'
}
patch 'configure-with-c23.patch'

buildDep 'M4/1.4.19'

autotools {
    enable 'cxx'
    disable 'static'
    // GMP picks its assembly code for the CPU that builds it, whatever the flags say.
    if (platform.cpu != 'native') {
        def family = platform.select(ppc64le: 'powerpc64le', default: platform.arch)
        args "--build=${family}-unknown-linux-gnu"
        enable fat: platform.arch == 'x86_64'
    }
}

check {
    files 'include/gmp.h', 'lib/libgmp.so', 'lib/libgmpxx.so'
    compileAndRun 'factorial.c', '-lgmp', prints: "GMP ${version}: 25! = 15511210043330985984000000"
}
