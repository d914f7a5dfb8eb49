toolchain 'lompi', extend: ['llvm-compilers', 'libraries']
about 'LLVM and Open MPI'

subtoolchains 'llvm-compilers': null
useMpi 'OpenMPI'
