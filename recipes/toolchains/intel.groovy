toolchain 'intel'

subtoolchains iimpi: version, iimkl: version
