kind 'EB_ScaLAPACK', extend: ['CMakeMake', 'mpi-runs'], versions: '2.1..<3'
about 'ScaLAPACK, by CMake'

if (!deps.has('CMake')) requiresOs command: 'cmake', deb: 'cmake', rpm: 'cmake'

// Files spell out FlexiBLAS's library, which is not there once a policy has swapped it.
if (param('configopts').contains('libflexiblas') && !deps.has('FlexiBLAS') && deps.has('OpenBLAS')) {
    def library = quote(deps['OpenBLAS'].libDir / 'libopenblas.so')
    stage { command 'configure', last: ["-DBLAS_LIBRARIES=${library}", "-DLAPACK_LIBRARIES=${library}"] }
}
if (param('runtest')) before('test') { allowRanks() }

check { files 'lib/libscalapack.a' }
