toolchain 'iomkl'

subtoolchains iompi: version, iimkl: version
