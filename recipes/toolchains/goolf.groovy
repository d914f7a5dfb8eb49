toolchain 'goolf'

subtoolchains gompi: version, golf: version
