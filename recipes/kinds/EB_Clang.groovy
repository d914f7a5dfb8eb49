kind 'EB_Clang', extend: 'llvm-stages', versions: '13..17'
about 'Clang before version 18, with compiler-rt, OpenMP and the chosen projects'

def assertions = param('assertions', default: true, help: "LLVM's own assertions")
def rtti = param('enable_rtti', default: false, help: 'Compile with RTTI and exceptions')
def shared = param('build_shared_libs', help: 'For BUILD_SHARED_LIBS')
def defaultGpu = param('default_cuda_capability', default: '', help: 'The GPU that offload compiles for; without it the oldest')
def defaultOpenMp = param('default_openmp_runtime', default: '', help: 'What -fopenmp links')
def switches = [
    polly: param('usepolly', default: false, help: 'The Polly optimiser'),
    lld: param('build_lld', default: false, help: 'The linker'),
    lldb: param('build_lldb', default: false, help: 'The debugger'),
    libcxx: param('libcxx', default: false, help: 'libc++'),
    'clang-tools-extra': param('build_extra_clang_tools', default: false, help: 'clangd, clang-tidy and their kin'),
]
def listedRuntimes = param('llvm_runtimes', default: [], help: 'For LLVM_ENABLE_RUNTIMES')
def wanted = param('llvm_projects', default: [], help: 'For LLVM_ENABLE_PROJECTS') + listedRuntimes +
    ['llvm', 'clang', 'compiler-rt', 'openmp'] + switches.findAll { it.value }.keySet().toList()
wanted = (wanted + ('lld' in wanted ? ['libunwind'] : []) + ('libcxx' in wanted ? ['libcxxabi'] : [])).unique()
def runtimes = wanted.findAll { it in listedRuntimes + ['compiler-rt', 'openmp', 'libunwind', 'libcxx', 'libcxxabi'] }
def projects = wanted - runtimes

def generators = backEnds { (deps.has('CUDA') ? ['NVPTX'] : []) + (deps.has('ROCR-Runtime') ? ['AMDGPU'] : []) }
def nvidia = 'NVPTX' in generators ? nvidiaGpus() : []
def amd = 'AMDGPU' in generators ? amdGpus() : []
if ('NVPTX' in generators && !nvidia) cannotBuild 'it needs to know the GPUs to build for: give --nvidia-gpus'
if ('AMDGPU' in generators && !amd) cannotBuild 'it needs to know the GPUs to build for: give --amd-gpus'

// Older files list an archive for each part, which goes into LLVM's own tree.
def whole = part.sources.any { it.fileName.startsWith('llvm-project') }
def places = [clang: 'tools/clang', 'clang-tools-extra': 'tools/clang/tools/extra', polly: 'tools/polly', lld: 'tools/lld', lldb: 'tools/lldb',
    'compiler-rt': 'projects/compiler-rt', openmp: 'projects/openmp', libcxx: 'projects/libcxx', libcxxabi: 'projects/libcxxabi',
    libunwind: '../libunwind']
if (!whole) {
    def missing = (wanted - ['llvm']).findAll { name -> !places[name] || !part.sources.any { it.fileName.startsWith("${name}-${version}") } }
    if (missing) cannotBuild "its sources lack ${missing.join(', ')}"
    step('join-sources', installs: false) {
        for (entry in places) {
            if (entry.key in wanted) unless(exists(entry.value)) { run 'mv', buildDir / "${entry.key}-${version}.src", entry.value }
        }
    }
}
def folderOf(name) { sourceDir / (whole ? name : places[name]) }

if (skipsSanitizerTests()) step('prepare-tests', installs: false) {
    run 'sed', '-i', 's/compiler_rt_test_runtime.*san.*//', folderOf('compiler-rt') / 'test/CMakeLists.txt'
}

buildLlvm(whole ? sourceDir / 'llvm' : sourceDir) { last ->
    if (whole) define LLVM_ENABLE_PROJECTS: projects, LLVM_ENABLE_RUNTIMES: runtimes
    define LLVM_TARGETS_TO_BUILD: generators, LLVM_ENABLE_ASSERTIONS: assertions, BUILD_SHARED_LIBS: shared
    if (toolchain.options.pic) define CMAKE_POSITION_INDEPENDENT_CODE: true
    if (rtti) define LLVM_ENABLE_RTTI: true, LLVM_ENABLE_EH: true
    if (defaultOpenMp) define CLANG_DEFAULT_OPENMP_RUNTIME: defaultOpenMp
    if ('polly' in projects) define LLVM_POLLY_LINK_INTO_TOOLS: true, POLLY_ENABLE_GPGPU_CODEGEN: nvidia ? true : null
    if (deps.has('hwloc')) define LIBOMP_USE_HWLOC: true, LIBOMP_HWLOC_INSTALL_DIR: deps['hwloc'].root
    if (nvidia) {
        def usual = defaultGpu.replace('.', '') ?: nvidia.min { it.replaceAll('[^0-9]', '').toInteger() }
        define CLANG_OPENMP_NVPTX_DEFAULT_ARCH: "sm_${usual}", LIBOMPTARGET_NVPTX_COMPUTE_CAPABILITIES: nvidia.join(',')
    }
    if (amd) define LIBOMPTARGET_AMDGCN_GFXLIST: amd
    if ('flang' in projects) jobs memoryEach: '2G'
    if (last && isTested()) test 'check-all'
}

finishLlvm projects: projects, runtimes: runtimes, libraryPaths: ['LD_LIBRARY_PATH'], bindings: [folderOf('clang') / 'bindings/python']

check {
    files(['clang', 'clang++', 'llvm-ar', 'llvm-as', 'llvm-link', 'llvm-nm', 'llvm-symbolizer', 'opt', 'scan-build', 'scan-view'].collect { "bin/${it}" })
    files 'include/llvm-c/Core.h', 'include/clang-c/Index.h', 'lib/libclang.so', 'lib/clang/*/include/stddef.h', 'lib/libomptarget.so'
    def marks = ['clang-tools-extra': 'bin/clang-tidy', polly: 'lib/LLVMPolly.so', lld: 'bin/lld', lldb: 'bin/lldb', flang: 'bin/flang-new']
    for (project in projects) if (marks[project]) files marks[project]
    dirs 'include/clang', 'include/llvm', 'lib/clang/*/lib'
    // As an archive of its own, libunwind only lends its headers to the linker.
    def libraries = [libcxx: 'c++', libcxxabi: 'c++abi'] + (whole ? [libunwind: 'unwind'] : [:])
    for (each in libraries) if (each.key in runtimes) anyFile "lib/lib${each.value}.so", "lib/${triple()}/lib${each.value}.so"
    files "lib/libomptarget.rtl.${platform.select(ppc64le: 'ppc64', default: platform.arch)}.so"
    if (nvidia) files 'lib/libomptarget.rtl.cuda.so', nvidia.collect { "lib/libomptarget-*nvptx-sm_${it}.bc" }
    if (amd) files 'lib/libomptarget.rtl.amdgpu.so', 'bin/amdgpu-arch'
    if (param('python_bindings')) run 'python3', '-c', 'import clang'
}
// These versions do not compile plain C for a GPU.
include 'LLVM/llvm-checks', clang: true, openmp: true, offload: false, nvptx: false, amdgpu: false
