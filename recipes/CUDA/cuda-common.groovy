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

requiresOs library: 'libxml2.so.2', deb: 'libxml2', rpm: 'libxml2'
resources disk: '25G', time: '1h'

step('extract') { run 'sh', installer, '--noexec', '--nox11', '--target', buildDir / 'payload' }
step('install', in: buildDir / 'payload') {
    // The installer logs to /tmp, whatever TMPDIR says, and crashes if another user's log lies there.
    write 'without-log.sh', '''\
log=/tmp/cuda-installer.log
rm -f $log 2>/dev/null || { echo "error: $log would crash the installer; have its owner remove it"; exit 1; }
trap '[ ! -f $log ] || cat $log; rm -f $log' EXIT
trap 'exit 1' HUP INT TERM
"$@"
'''
    // Without --override it refuses a system compiler that is too new, though nvcc may be used with a toolchain's.
    run 'sh', 'without-log.sh', './cuda-installer', '--silent', '--override', '--toolkit', "--toolkitpath=${prefix}", "--defaultroot=${prefix}"
}

check {
    files 'lib64/libcudart.so', 'nvvm/libdevice/libdevice*.bc'
    run 'nvcc', '--version', prints: "release ${version.tokenize('.').take(2).join('.')}"
}

module { setenv CUDA_HOME: prefix, CUDA_PATH: prefix }
