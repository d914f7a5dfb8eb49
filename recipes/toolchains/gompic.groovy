toolchain 'gompic'

subtoolchains gcccuda: version
