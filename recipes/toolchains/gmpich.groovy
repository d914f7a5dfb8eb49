toolchain 'gmpich', extend: ['GCCcore', 'generations', 'libraries']
about 'GCC and MPICH'

subtoolchains GCC: gccOf(version)
useMpi 'MPICH'
