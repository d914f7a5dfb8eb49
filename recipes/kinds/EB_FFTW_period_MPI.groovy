kind 'EB_FFTW_period_MPI', extend: 'EB_FFTW', defaults: [with_openmp: false, with_threads: false, with_quad_prec: false]
about "FFTW's MPI libraries, in a module beside FFTW's own"

if (!deps.has('FFTW')) cannotBuild 'FFTW.MPI needs FFTW among its dependencies'
if (!mpiLibrary()) cannotBuild 'FFTW.MPI needs a toolchain with an MPI'

// These would hide those of FFTW's module, which know of threads and OpenMP.
after('install') { remove(['bin', 'share', 'lib/cmake', 'lib/pkgconfig'].collect { prefix / it }) }

check { expectLibraries([]) }
