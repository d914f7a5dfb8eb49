toolchain 'gobff'

subtoolchains gompi: version
