toolchain 'gmpflf', extend: ['gmpich', 'gfbf']
about 'GCC, MPICH, FlexiBLAS, ScaLAPACK and FFTW'

subtoolchains gmpich: version, gfbf: version
