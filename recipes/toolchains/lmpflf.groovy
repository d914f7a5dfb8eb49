toolchain 'lmpflf'

subtoolchains lmpich: version, lfbf: version
