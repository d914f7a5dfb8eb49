recipe 'CUDA', '12.4.0'
include 'cuda-common', driver: '550.54.14', architectures: ['x86_64', 'aarch64', 'ppc64le']
