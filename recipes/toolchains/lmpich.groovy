toolchain 'lmpich', extend: ['llvm-compilers', 'libraries']
about 'LLVM and MPICH'

subtoolchains 'llvm-compilers': null
useMpi 'MPICH'
