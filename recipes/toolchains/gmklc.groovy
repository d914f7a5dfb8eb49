toolchain 'gmklc'

subtoolchains gcccuda: version, gmkl: version
