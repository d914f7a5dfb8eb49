toolchain 'iccifortcuda'

subtoolchains iccifort: null
