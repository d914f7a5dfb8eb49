toolchain 'gfbf', extend: ['GCCcore', 'generations', 'libraries']
about 'GCC, FlexiBLAS and FFTW'

subtoolchains GCC: gccOf(version)
if (version >= '2021') useBlas 'FlexiBLAS'
else useBlas 'OpenBLAS'
useFftw(version >= '2022')
