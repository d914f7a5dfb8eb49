toolchain 'gmvapich2', extend: 'gompi', mpi: 'MVAPICH2'
about 'GCC and MVAPICH2'

subtoolchains GCC: gccOf(version)
