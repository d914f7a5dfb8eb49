toolchain 'rompi'

subtoolchains 'rocm-compilers': null
