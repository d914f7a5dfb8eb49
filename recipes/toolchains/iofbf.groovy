toolchain 'iofbf'

subtoolchains iompi: version, ifbf: version
