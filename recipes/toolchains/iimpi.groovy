toolchain 'iimpi'

subtoolchains 'intel-compilers': null, iccifort: null
