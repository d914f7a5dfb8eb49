toolchain 'gmpit', extend: 'generations'

subtoolchains GCC: gccOf(version)
