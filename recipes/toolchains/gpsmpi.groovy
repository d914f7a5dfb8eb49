toolchain 'gpsmpi', extend: 'gompi', mpi: 'psmpi'
about 'GCC and ParaStation MPI'

subtoolchains GCC: gccOf(version)
