toolchain 'nvompi', extend: ['nvidia-compilers', 'libraries']
about "NVIDIA's compilers and Open MPI"

subtoolchains NVHPC: null, 'nvidia-compilers': null
useMpi 'OpenMPI'
