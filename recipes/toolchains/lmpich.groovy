toolchain 'lmpich'

subtoolchains 'llvm-compilers': null
