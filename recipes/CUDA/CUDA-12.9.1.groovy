recipe 'CUDA', '12.9.1'
include 'cuda-common', driver: '575.57.08', architectures: ['x86_64', 'aarch64']
