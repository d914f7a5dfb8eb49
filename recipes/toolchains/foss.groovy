toolchain 'foss', extend: ['gompi', 'gfbf']
about 'GCC, Open MPI, FlexiBLAS, ScaLAPACK and FFTW'

subtoolchains gompi: version, golf: version, gfbf: version
