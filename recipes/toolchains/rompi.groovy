toolchain 'rompi', extend: ['rocm-compilers', 'libraries']
about 'The ROCm compilers and Open MPI'

subtoolchains 'rocm-compilers': null
useMpi 'OpenMPI'
