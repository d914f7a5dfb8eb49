toolchain 'gpsmpi', extend: 'generations'

subtoolchains GCC: gccOf(version)
