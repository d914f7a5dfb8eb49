toolchain 'iompi'

subtoolchains 'intel-compilers': null, iccifort: null
