toolchain 'iomkl', extend: ['iompi', 'iimkl']
about "Intel's compilers, Open MPI and MKL"

subtoolchains iompi: version, iimkl: version
