toolchain 'golf', extend: 'generations'

subtoolchains GCC: gccOf(version)
