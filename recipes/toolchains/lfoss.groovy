toolchain 'lfoss', extend: ['lompi', 'lfbf']
about 'LLVM, Open MPI, FlexiBLAS, ScaLAPACK and FFTW'

subtoolchains lompi: version, lfbf: version
