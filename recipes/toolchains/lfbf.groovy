toolchain 'lfbf'

subtoolchains 'llvm-compilers': null
