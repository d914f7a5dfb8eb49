toolchain 'gompi', extend: ['GCCcore', 'generations', 'libraries']
about 'GCC and Open MPI'

subtoolchains GCC: gccOf(version)
useMpi 'OpenMPI'
