toolchain 'ifbf', extend: ['intel-compilers', 'libraries']
about "Intel's compilers, FlexiBLAS and FFTW"

subtoolchains 'intel-compilers': intelOf(version)
useBlas 'FlexiBLAS'
useFftw true
