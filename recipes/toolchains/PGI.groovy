toolchain 'PGI'

subtoolchains GCCcore: null
