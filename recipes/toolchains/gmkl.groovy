toolchain 'gmkl', extend: 'generations'

subtoolchains GCC: gccOf(version)
