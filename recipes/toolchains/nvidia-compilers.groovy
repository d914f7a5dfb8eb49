toolchain 'nvidia-compilers'

subtoolchains GCCcore: null
