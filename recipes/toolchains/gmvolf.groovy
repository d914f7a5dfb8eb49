toolchain 'gmvolf'

subtoolchains gmvapich2: version, golf: version
