kind 'EB_cuDNN', extend: 'Tarball', versions: '8..', overrides: [keepsymlinks: true]
about "NVIDIA's prebuilt library for neural networks"

requiresLicense 'cuDNN', url: 'https://docs.nvidia.com/deeplearning/cudnn/latest/reference/eula.html'

def names = version < '8.3.3' ? [x86_64: 'x64', aarch64: 'aarch64sbsa'] : [aarch64: 'sbsa']
template cudnnarch: names[platform.arch] ?: platform.arch
