toolchain 'gcccuda', extend: 'generations'

subtoolchains GCC: gccOf(version)
