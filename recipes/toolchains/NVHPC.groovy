toolchain 'NVHPC'

subtoolchains 'nvidia-compilers': null, GCCcore: null
