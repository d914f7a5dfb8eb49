toolchain 'iompi', extend: ['intel-compilers', 'libraries']
about "Intel's compilers and Open MPI"

subtoolchains 'intel-compilers': intelOf(version), iccifort: null
useMpi 'OpenMPI'
