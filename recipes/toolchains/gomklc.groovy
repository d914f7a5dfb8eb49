toolchain 'gomklc'

subtoolchains gompic: version, gmklc: version
