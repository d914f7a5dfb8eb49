toolchain 'gomkl'

subtoolchains gompi: version, gmkl: version
