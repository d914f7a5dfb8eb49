toolchain 'gimkl'

subtoolchains gimpi: version, gmkl: version
