kind 'EB_torchvision', extend: ['PythonPackage', 'nvidia-gpus'], versions: '0.13..'
about "PyTorch's images, with their operators for the GPU"

if (!deps.has('PyTorch')) cannotBuild 'torchvision needs PyTorch as a dependency', at: 'dependencies'
def codecs = ['libjpeg-turbo', 'libwebp'].findAll { deps.has(it) }

stage {
    // Its setup.py would add a commit to the one version, and ask for any release of the other.
    env BUILD_VERSION: version
    if (deps.has('PyTorch')) env PYTORCH_VERSION: deps['PyTorch'].version
    // It would leave CUDA out on a host without a GPU.
    if (deps.has('CUDA')) env FORCE_CUDA: '1'
    if (deps.has('CUDA') && nvidiaGpus()) env TORCH_CUDA_ARCH_LIST: nvidiaGpus().join(';')
    if (codecs) env TORCHVISION_INCLUDE: join(':', codecs.collect { deps[it].root / 'include' })
    // So its tests pass over those that need a GPU where there is none.
    if (param('runtest') != false) env CIRCLECI: 'true'
}

// Where a header or nvcc is not found, the build goes on without that part.
if (deps.has('libjpeg-turbo')) check('writes JPEG', always: true) {
    run 'python', '-c', 'import torch, torchvision; torchvision.io.encode_jpeg(torch.zeros(1, 1, 1, dtype=torch.uint8))'
}
if (deps.has('CUDA')) check('runs on the GPU', gpu: 'nvidia', always: true) {
    run 'python', '-c', 'import torch, torchvision; torchvision.ops.nms(torch.rand(1, 4).cuda(), torch.rand(1).cuda(), 0.5)'
}
