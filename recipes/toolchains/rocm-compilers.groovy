toolchain 'rocm-compilers'

subtoolchains GCCcore: null
