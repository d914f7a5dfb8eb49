toolchain 'golfc'

subtoolchains gcccuda: version, golf: version
