toolchain 'lompi'

subtoolchains 'llvm-compilers': null
