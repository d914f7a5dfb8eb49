toolchain 'gomkl', extend: ['gompi', 'gmkl']
about 'GCC, Open MPI and MKL'

subtoolchains gompi: version, gmkl: version
