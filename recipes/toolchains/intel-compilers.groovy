toolchain 'intel-compilers'

subtoolchains GCCcore: null
