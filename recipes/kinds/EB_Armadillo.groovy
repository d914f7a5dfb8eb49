kind 'EB_Armadillo', extend: 'CMakeMake', versions: '11..<16'
about "Armadillo, on the toolchain's BLAS and LAPACK"

if (toolchain.compiler && !toolchain.blas) cannotBuild 'Armadillo needs a toolchain with a BLAS'

stage {
    if (deps.has('Boost')) define Boost_DIR: deps['Boost'].root, BOOST_INCLUDEDIR: deps['Boost'].root / 'include'
    if (toolchain.blas) define 'BLAS_LIBRARY:PATH': variable('LIBBLAS'), 'LAPACK_LIBRARY:PATH': variable('LIBLAPACK')
}

check {
    files 'include/armadillo', 'lib64/libarmadillo.so'
    dirs 'include/armadillo_bits'
}
