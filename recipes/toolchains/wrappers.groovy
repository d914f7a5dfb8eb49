toolchain 'wrappers'
about 'Compiler wrappers that bring MPI, BLAS and LAPACK themselves, as on a Cray'

// The toolchain that extends this one names the packages in its first line.
if (mpi(null)) {
    for (name in ['CC', 'CXX', 'F77', 'F90', 'FC']) {
        env "${name}_SEQ", variable(name)
        env "MPI${name}", variable(name)
    }
}
if (blas(null)) {
    for (name in ['BLAS', 'LAPACK', 'SCALAPACK']) {
        env "LIB${name}", ''
        env "LIB${name}_MT", ''
    }
}
if (fft(null)) env LIBFFT: '', LIBFFT_MT: ''
