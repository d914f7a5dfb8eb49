recipe 'LLVM', '19.1.7'
about 'The Clang compilers, the LLD linker and the OpenMP runtime', homepage: 'https://llvm.org', license: 'Apache-2.0 WITH LLVM-exception'
moduleClass 'compiler'
toolchain 'system'

def projects = option('projects', listOf: ['clang', 'lld', 'clang-tools-extra', 'mlir', 'polly'], default: ['clang', 'lld'], help: 'What to build beside LLVM itself')
def runtimes = option('runtimes', listOf: ['openmp', 'compiler-rt', 'libcxx', 'libcxxabi', 'libunwind'], default: ['openmp'], help: 'Libraries that the new Clang builds')
def backEnds = option('targets', listOf: ['host', 'NVPTX', 'AMDGPU'], default: ['host', 'NVPTX', 'AMDGPU'], help: "Code generators; the host's is always built")
def offload = option('offload', default: false, help: 'OpenMP offload to the GPUs among the targets')
def slim = option('slim', default: false, help: "Only the compilers, the linker and their tools: no static analyser, and none of LLVM's libraries")
def tablegen = option('tablegen', default: 'built', help: "Or a folder that holds this version's llvm-tblgen and clang-tblgen")

def clang = 'clang' in projects
def openmp = 'openmp' in runtimes
def nvptx = 'NVPTX' in backEnds
def amdgpu = 'AMDGPU' in backEnds

if (!clang && (runtimes || 'clang-tools-extra' in projects)) {
    refuse 'the runtimes and clang-tools-extra need Clang', fix: 'add clang to projects, or leave them out (--option runtimes=)'
}
if (('libcxx' in runtimes && !('libcxxabi' in runtimes)) || ('libcxxabi' in runtimes && !('libcxx' in runtimes && 'libunwind' in runtimes))) {
    refuse 'libcxx, libcxxabi and libunwind need each other', fix: 'put all three in runtimes'
}
if (offload && !(openmp && 'lld' in projects && (nvptx || amdgpu))) {
    refuse 'offload needs the runtime openmp, the project lld and a GPU among the targets', fix: 'add what is missing'
}
if (slim && (offload || projects.any { !(it in ['clang', 'lld']) })) {
    refuse 'slim has room for neither offload nor projects other than clang and lld', fix: 'leave out slim'
}

def tree = source(github('llvm/llvm-project', tag: "llvmorg-${version}", asset: "llvm-project-${version}.src.tar.xz")) {
    debian "llvm-toolchain-19_${version}.orig.tar.xz"
}

buildDep 'CMake/3.31.6'
buildDep 'Ninja/1.12.1'
def zlib = buildDep('zlib/1.3.1')
requiresOs command: 'python3', deb: 'python3', rpm: 'python3'
requiresCompiler 'cxx', flags: ['-std=c++17'], problem: 'LLVM is written in C++17', fix: 'put GCC 7.4 or later first with --system-path'

def generators = tablegen == 'built' ? [:] : [LLVM_TABLEGEN: 'llvm-tblgen'] + (clang ? [CLANG_TABLEGEN: 'clang-tblgen'] : [:])
generators.values().each {
    requiresPath "${tablegen}/${it}", problem: "${tablegen} has no ${it}", fix: "name the bin folder of an LLVM ${version}, or leave out tablegen"
}

include 'llvm-steps'

cmake(from: tree / 'llvm') {
    generator 'Ninja'
    define LLVM_ENABLE_PROJECTS: projects
    define LLVM_ENABLE_RUNTIMES: runtimes + (offload ? ['offload'] : [])
    define LLVM_TARGETS_TO_BUILD: [hostBackEnd] + backEnds.findAll { it != 'host' }
    define LLVM_PARALLEL_LINK_JOBS: jobs(memoryEach: '6G')
    // One shared library, and not a copy of it in each of a hundred tools.
    define LLVM_LINK_LLVM_DYLIB: !slim, LLVM_ENABLE_RTTI: true
    // The runtimes go in lib, where the module and run paths find them.
    define LLVM_ENABLE_PER_TARGET_RUNTIME_DIR: false
    ['TESTS', 'BENCHMARKS', 'EXAMPLES'].each { define "LLVM_INCLUDE_${it}", false }
    linkOnly([])
    // Static, so that what is built with this toolchain can load a zlib of its own.
    define LLVM_ENABLE_ZLIB: 'FORCE_ON', ZLIB_LIBRARY: zlib.root / 'lib/libz.a', ZLIB_INCLUDE_DIR: zlib.root / 'include'
    // An alias named libgomp.so would shadow GCC's library.
    if (openmp) define LIBOMP_INSTALL_ALIASES: false, LIBOMP_OMPD_SUPPORT: false
    if (offload) define LIBOMPTARGET_PLUGINS_TO_BUILD: ['host'] + gpuPlugins(nvptx, amdgpu)
    generators.each { variable, tool -> define variable, "${tablegen}/${tool}" }

    if (slim) {
        def tools = ['llc'] + ['ar', 'config', 'mc', 'nm', 'objcopy', 'ranlib', 'strip'].collect { "llvm-${it}" }
        define LLVM_DISTRIBUTION_COMPONENTS: tools + projects + (clang ? ['clang-resource-headers'] : []) + (runtimes ? ['runtimes'] : [])
        if (clang) define CLANG_ENABLE_STATIC_ANALYZER: false, CLANG_ENABLE_ARCMT: false
        targets 'distribution'
        installTargets 'install-distribution'
    }

    // A build that calls cc or c++ must not get the system's compiler.
    if (clang) {
        after('install') {
            symlink 'clang', prefix / 'bin/cc'
            symlink 'clang++', prefix / 'bin/c++'
        }
    }
}

if (clang) compilers c: 'bin/clang', cxx: 'bin/clang++', runtimeLibraries: ['lib']
resources disk: '15G', memory: '8G', time: "${2 + projects.size() + (offload ? 1 : 0)}h"

include 'llvm-checks'
