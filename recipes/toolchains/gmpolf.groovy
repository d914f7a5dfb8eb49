toolchain 'gmpolf'

subtoolchains gmpich: version, golf: version
