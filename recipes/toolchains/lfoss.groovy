toolchain 'lfoss'

subtoolchains lompi: version, lfbf: version
