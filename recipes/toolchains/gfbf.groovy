toolchain 'gfbf', extend: ['GCCcore', 'generations', 'libraries']
about 'GCC, FlexiBLAS and FFTW'

subtoolchains GCC: gccOf(version)
if (version >= '2021') useBlas 'FlexiBLAS', 'EBROOTFLEXIBLAS', '-lflexiblas', 'include/flexiblas'
else useBlas 'OpenBLAS', 'EBROOTOPENBLAS', '-lopenblas'
useFftw(version >= '2022')
