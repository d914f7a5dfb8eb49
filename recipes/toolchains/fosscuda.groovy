toolchain 'fosscuda'

subtoolchains gompic: version, golfc: version
