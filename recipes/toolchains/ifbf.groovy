toolchain 'ifbf'

subtoolchains 'intel-compilers': null
