toolchain 'iimkl', extend: ['intel-compilers', 'libraries']
about "Intel's compilers and MKL"

subtoolchains 'intel-compilers': intelOf(version), iccifort: null
useBlas 'imkl'
useFftw true, 'imkl'
