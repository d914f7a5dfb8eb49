toolchain 'iccifort'

subtoolchains GCCcore: null
