toolchain 'intel', extend: ['iimpi', 'iimkl']
about "Intel's compilers, MPI and MKL"

subtoolchains iimpi: version, iimkl: version
