toolchain 'gofbf'

subtoolchains gompi: version
