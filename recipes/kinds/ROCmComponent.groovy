kind 'ROCmComponent', extend: 'CMakeMake'
about "A part of AMD's ROCm, by CMake, for the chosen GPUs"

def vendor = param('hip_platform', default: 'amd', help: 'amd or nvidia')
def chosen = param('compiler_toolchain', default: 'default', help: "In place of the toolchain's compilers: rocm-llvm, llvm or hipcc")
def hidesSystem = param('ignore_system_rocm', default: true, help: 'Keep CMake out of /opt/rocm')

def providers = ['rocm-llvm': 'ROCm-LLVM', llvm: 'LLVM', hipcc: 'HIP']
if (!(vendor in ['amd', 'nvidia'])) refuse 'hip_platform is amd or nvidia', at: 'hip_platform'
if (chosen != 'default' && !providers[chosen]) refuse 'compiler_toolchain is default, rocm-llvm, llvm or hipcc', at: 'compiler_toolchain'
if (chosen != 'default' && !deps.has(providers[chosen])) cannotBuild "it does not depend on ${providers[chosen]}", at: 'compiler_toolchain'
if (vendor == 'nvidia' && !deps.has('CUDA')) cannotBuild 'it does not depend on CUDA', at: 'hip_platform'

// Without any, each library builds for a long list of its own.
def gpus = vendor == 'amd' ? platform.amdGpus ?: param('amdgcn_capabilities') ?: [] : []

include 'rocBLAS/hip-variables'
env(vendor == 'amd' ? hipVariables(gpus) : [HIP_PLATFORM: vendor])

stage {
    define HIP_PLATFORM: vendor
    // The libraries are changing from one name to the other.
    if (gpus) define AMDGPU_TARGETS: gpus, GPU_TARGETS: gpus
    if (hidesSystem) define CMAKE_IGNORE_PREFIX_PATH: '/opt/rocm'
    jobs memoryEach: '2G'
    if (chosen != 'default' && deps.has(providers[chosen])) {
        def bin = deps[providers[chosen]].root / 'bin'
        def compiler = bin / (chosen == 'hipcc' ? 'hipcc' : 'clang++')
        define CMAKE_C_COMPILER: bin / (chosen == 'hipcc' ? 'hipcc' : 'clang'), CMAKE_CXX_COMPILER: compiler, CMAKE_HIP_COMPILER: compiler
    }
}
if (chosen != 'default') conventions ownCompiler: true
