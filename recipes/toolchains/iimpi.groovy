toolchain 'iimpi', extend: ['intel-compilers', 'libraries']
about "Intel's compilers and MPI"

subtoolchains 'intel-compilers': intelOf(version), iccifort: null
useMpi 'impi'
