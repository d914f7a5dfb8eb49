toolchain 'nvofbf', extend: 'nvompi'
about "NVIDIA's compilers, Open MPI, FlexiBLAS, ScaLAPACK and FFTW"

subtoolchains nvompi: version
useBlas 'FlexiBLAS'
useFftw true
