toolchain 'gimpi', extend: 'generations'

subtoolchains GCC: gccOf(version)
