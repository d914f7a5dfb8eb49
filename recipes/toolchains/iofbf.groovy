toolchain 'iofbf', extend: ['iompi', 'ifbf']
about "Intel's compilers, Open MPI, FlexiBLAS, ScaLAPACK and FFTW"

subtoolchains iompi: version, ifbf: version
