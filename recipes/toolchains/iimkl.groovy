toolchain 'iimkl'

subtoolchains 'intel-compilers': null, iccifort: null
