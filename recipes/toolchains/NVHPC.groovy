toolchain 'NVHPC', extend: ['nvidia-compilers', 'libraries']
about "NVIDIA's HPC SDK: its compilers, and from 25.1 its MPI, BLAS and ScaLAPACK"

subtoolchains 'nvidia-compilers': null, GCCcore: null

// An older file installs the compilers alone, straight on GCCcore.
if (versionOf('nvidia-compilers') || !versionOf('GCCcore') && version >= '25') {
    useMpi 'NVHPC'
    useBlas 'NVHPC'
}
