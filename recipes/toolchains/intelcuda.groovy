toolchain 'intelcuda'

subtoolchains iimpic: version, iimklc: version
