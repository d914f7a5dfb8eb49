// GCC with offload to NVIDIA and AMD GPUs. The including recipe gives gcnChoices, the AMD targets of its version.
about 'The GNU compilers, with OpenMP and OpenACC offload', homepage: 'https://gcc.gnu.org', license: 'GPL-3.0-or-later WITH GCC-exception-3.1'
moduleClass 'compiler'
toolchain 'system'

def amdGpus = platform.amdGpus.findAll { it in gcnChoices }

def languages = option('languages', listOf: ['c', 'c++', 'fortran'], default: ['c', 'c++', 'fortran'], help: 'C is always built')
def bootstrap = option('bootstrap', default: true, help: 'Let the new compiler compile itself, twice')
def isl = option('isl', default: true, help: 'Graphite loop optimisations')
def sanitizers = option('sanitizers', default: true, help: 'The libraries behind -fsanitize')
def binutils = option('binutils', default: false, help: "Depend on binutils 2.44, where the system's is too old for the CPU")
def libraryLevel = option('libraryOptimize', choices: ['2', '0', '1', '3'], help: 'The -O level of the run-time libraries')
def nvptx = option('nvptx', default: false, help: 'Offload to NVIDIA GPUs')
def amdgcn = option('amdgcn', default: false, help: 'Offload to AMD GPUs')
def offloadFortran = option('offloadFortran', default: true, help: "Also build Fortran's library for the GPUs")
def gcnTargets = option('gcnTargets', listOf: gcnChoices, default: (['gfx908'] + amdGpus).unique(), help: 'AMD GPUs; the first is the default')
def llvm = option('llvm', default: 'bundled', help: "Where amdgcn's assembler and linker come from: bundled, LLVM/VERSION, or an installed LLVM's folder")
def rocm = option('rocm', default: 'system', help: "Where AMD's HSA runtime comes from: system, or the name of a site's module")

// Sources

def major = version.tokenize('.')[0]
def gcc = source('gcc', gnu("gcc-${version}.tar.gz")) {
    debian "gcc-${major}_${version}.orig.tar.gz", inner: "*/gcc-${version}-dfsg.tar.xz", patch: 'debian-has-no-texinfo.patch'
}
source('gmp', gnu('gmp-6.3.0.tar.bz2'), into: 'gcc/gmp') {
    debian 'gmp_6.3.0+dfsg.orig.tar.xz', patch: 'gmp-debian-has-no-doc.patch'
}
patch 'gmp-configure-with-c23.patch', in: 'gmp'
source 'mpfr', gnu('mpfr-4.2.2.tar.xz'), into: 'gcc/mpfr'
source 'mpc', gnu('mpc-1.3.1.tar.gz'), into: 'gcc/mpc'
if (isl) source 'isl', 'https://libisl.sourceforge.io/isl-0.27.tar.xz', into: 'gcc/isl'

if (binutils) dep 'binutils/2.44'

def newlib = nvptx || amdgcn ? source('newlib', 'https://sourceware.org/pub/newlib/newlib-4.5.0.20241231.tar.gz') : null

def nvptxTools = null
if (nvptx) {
    nvptxTools = source('nvptx-tools', github('MentorEmbedded/nvptx-tools', commit: '3136cf9')) {
        debian 'nvptx-tools_0.20240810.orig.tar.xz'
    }
    patch 'nvptx-no-ptx-3.1.patch'
}

def llvmSource = null
if (amdgcn && llvm == 'bundled') {
    buildDep 'CMake/3.31.6'
    llvmSource = source('llvm', github('llvm/llvm-project', tag: 'llvmorg-19.1.7', asset: 'llvm-project-19.1.7.src.tar.xz')) {
        debian 'llvm-toolchain-19_19.1.7.orig.tar.xz'
    } / 'llvm'
}

include 'gcc-steps', islInTree: isl, hostStage: 'host', commonExtras: [], hostExtras: [], nvptxExtras: []

// If ptxas is on the path, the assembler has it verify the code as sm_50, which CUDA 13 dropped.
if (nvptx) before('nvptx-tools:configure') { substitute nvptxTools / 'nvptx-as.cc', ~/target_arg = "sm_\d+"/, 'target_arg = "sm_75"' }

include 'gcc-checks', assemblerPath: null
