// Takes: driver, the version in the installer's name; architectures, those that it is published for.
// The checksums are those in EasyBuild's CUDA recipes.
about "NVIDIA's compiler and libraries for its GPUs", homepage: 'https://developer.nvidia.com/cuda-toolkit', license: 'LicenseRef-NVIDIA-CUDA-EULA'
moduleClass 'system'
toolchain 'system'
conventions prebuilt: true

if (!(platform.arch in architectures)) refuse "NVIDIA does not publish it for ${platform.arch}", fix: 'the last CUDA for POWER is 12.4'
if (!option('acceptLicense', default: false, help: "Say that you accept NVIDIA's licence agreement")) {
    cannotBuild "installing it accepts NVIDIA's licence, https://docs.nvidia.com/cuda/eula/; add --option CUDA:acceptLicense=true"
}

def installer = "cuda_${version}_${driver}_linux${platform.select(x86_64: '', aarch64: '_sbsa', ppc64le: '_ppc64le')}.run"
source "https://developer.download.nvidia.com/compute/cuda/${version}/local_installers/${installer}", unpack: false

include 'run-installer'

step('extract') { run 'sh', installer, '--noexec', '--nox11', '--target', buildDir / 'payload' }
step('install', in: buildDir / 'payload') {
    writeLogGuard()
    run installerWords
}

check {
    files 'lib64/libcudart.so', 'nvvm/libdevice/libdevice*.bc'
    run 'nvcc', '--version', prints: "release ${version.tokenize('.').take(2).join('.')}"
}

module { setenv CUDA_HOME: prefix, CUDA_PATH: prefix }
