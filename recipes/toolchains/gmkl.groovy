toolchain 'gmkl', extend: ['GCCcore', 'generations', 'libraries']
about 'GCC and MKL'

subtoolchains GCC: gccOf(version)
useBlas 'imkl'
useFftw false, 'imkl'
