toolchain 'nvompi'

subtoolchains NVHPC: null, 'nvidia-compilers': null
