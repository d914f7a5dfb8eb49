toolchain 'GCC', extend: 'GCCcore'
about 'GCCcore with binutils'

subtoolchains GCCcore: version.tokenize('-')[0]
