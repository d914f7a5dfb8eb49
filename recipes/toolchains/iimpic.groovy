toolchain 'iimpic'

subtoolchains iccifortcuda: version
