toolchain 'lmpflf', extend: ['lmpich', 'lfbf']
about 'LLVM, MPICH, FlexiBLAS, ScaLAPACK and FFTW'

subtoolchains lmpich: version, lfbf: version
