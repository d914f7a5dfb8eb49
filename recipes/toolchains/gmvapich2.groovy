toolchain 'gmvapich2', extend: 'generations'

subtoolchains GCC: gccOf(version)
