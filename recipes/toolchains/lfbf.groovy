toolchain 'lfbf', extend: ['llvm-compilers', 'libraries']
about 'LLVM, FlexiBLAS and FFTW'

subtoolchains 'llvm-compilers': null
useBlas 'FlexiBLAS'
useFftw true
