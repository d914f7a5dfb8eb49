toolchain 'nvofbf'

subtoolchains nvompi: version
