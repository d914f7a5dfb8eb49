toolchain 'llvm-compilers'

subtoolchains GCCcore: null
