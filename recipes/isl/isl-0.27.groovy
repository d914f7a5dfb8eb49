recipe 'isl', '0.27'
about 'Sets and relations of integer points, for polyhedral compilers', homepage: 'https://libisl.sourceforge.io', license: 'MIT'
moduleClass 'math'

source "https://libisl.sourceforge.io/isl-${version}.tar.xz"

dep 'GMP/6.3.0'

autotools {
    disable 'static'
    // The default target also compiles a large test suite.
    before('build') { make 'gitversion.h' }
    targets 'libisl.la'
    installTargets 'install-libLTLIBRARIES', 'install-data-am'
}

check {
    files 'include/isl/set.h', 'lib/libisl.so'
    compileAndRun 'count-points.c', '-lisl', prints: '55 points'
}
