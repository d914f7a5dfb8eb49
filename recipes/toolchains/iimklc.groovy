toolchain 'iimklc'

subtoolchains iccifortcuda: version, iimkl: version
