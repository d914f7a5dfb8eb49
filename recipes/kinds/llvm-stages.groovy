kind 'llvm-stages'
about 'What EB_LLVM and EB_Clang share: the bootstrap, the targets, the module and the checks'

def bootstrap = param('bootstrap', default: true, help: 'Let the new Clang compile itself, twice')
def chosenTargets = param('build_targets', default: [], help: "Code generators, or all; without it the host's and those of the GPUs")
def amdList = param('amd_gfx_list', default: [], help: 'AMD GPUs, where neither the site nor amdgcn_capabilities names any')
def bindings = param('python_bindings', default: false, help: 'Install the bindings for Python')
def tested = !param('skip_all_tests', default: false, help: 'Run no tests')
def skipsSanitizers = param('skip_sanitizer_tests', default: true, help: "Leave out the sanitizers' tests")
def usualType = toolchain.options.noopt ? 'Debug' : toolchain.options.debug ? 'RelWithDebInfo' : 'Release'
def type = param('build_type', default: usualType, help: 'For CMAKE_BUILD_TYPE') ?: usualType

include 'LLVM/llvm-steps'

def folders = (bootstrap ? [1, 2, 3] : [1]).collect { buildDir / unique("llvm.obj.${it}") }
def stageFolders() { folders }
def isTested() { tested }
def skipsSanitizerTests() { tested && skipsSanitizers }
def triple() { "${platform.select(ppc64le: 'powerpc64le', default: platform.arch)}-unknown-linux-gnu" }
def links(name) { deps.names.any { it.equalsIgnoreCase(name) && !deps[it].buildOnly } }
def pluginsFor(forNvidia, forAmd) { gpuPlugins(forNvidia, forAmd) }

def nvidiaGpus() { (platform.nvidiaGpus ?: param('cuda_compute_capabilities') ?: []).collect { it.replace('.', '') } }
def amdGpus() { platform.amdGpus ?: param('amdgcn_capabilities') ?: amdList }
def backEnds(gpus) { chosenTargets ?: [hostBackEnd] + gpus() }

// Clang takes its start files and libstdc++ from the GCC that builds it.
def gccFolder() { captured('libgcc', pattern: ~/(.*)\/libgcc\.a/) }
def gccRoot() { captured('libgcc', pattern: ~/(.*)\/lib(?:64)?\/gcc\//) }
capture('libgcc', cc, '-print-libgcc-file-name', first: true)

// Inside a step. From LLVM 19 on, only a file beside a compiler can name that GCC.
def nameGcc(root) {
    if (version < '19') return
    def flags = "--gcc-install-dir=${gccFolder()}${toolchain.system ? '' : " -L${gccRoot()}/lib64"}\n"
    for (compiler in ['clang', 'clang++', 'flang']) write root / "bin/${compiler}.cfg", flags
}

def pythons() {
    deps.has('Python', external: false) ? ['PYTHON', 'Python', 'Python3'].collect { "-D${it}_EXECUTABLE=${deps['Python'].root}/bin/python" } : []
}

env CMAKE_INCLUDE_PATH: variable('CPATH'), CMAKE_LIBRARY_PATH: variable('LIBRARY_PATH')
// Or CMake would find the host's CUDA.
if (!deps.has('CUDA')) env CUDA_NVCC_EXECUTABLE: 'IGNORE'
if (!deps.has('Python')) requiresOs command: 'python3', deb: 'python3', rpm: 'python3'

// The stages stage1 and stage2, if any, and then the unnamed one that is installed. settings is told whether it is in that.
def buildLlvm(source, settings) {
    // Each stage's programs look in the prefix first, where the libraries of an earlier build must not be.
    step('open-prefix') { mkdir prefix }

    folders.eachWithIndex { folder, index ->
        def last = index == folders.size() - 1
        def body = {
            buildType type
            args pythons()
            define GCC_INSTALL_PREFIX: version < '19' ? gccRoot() : null
            linkOnly(['ZSTD', 'LIBXML2'].findAll { links(it) })
            define LLVM_ENABLE_Z3_SOLVER: links('Z3'), LLVM_Z3_INSTALL_DIR: links('Z3') ? deps['Z3'].root : null
            if (index > 0) {
                def earlier = folders[index - 1]
                define CMAKE_C_COMPILER: earlier / 'bin/clang', CMAKE_CXX_COMPILER: earlier / 'bin/clang++', CMAKE_ASM_COMPILER: earlier / 'bin/clang'
                prependPath 'PATH', earlier / 'bin'
                prependPath 'LD_LIBRARY_PATH', "${folder}/lib/${triple()}:${earlier}/lib/${triple()}"
                appendFlags CFLAGS: '-Wno-unused-command-line-argument', CXXFLAGS: '-Wno-unused-command-line-argument'
            }
            settings(last)
            installTargets 'install'
            if (!last) {
                command 'configure', before: param('preconfigopts'), after: param('configopts')
                command 'build', before: param('prebuildopts'), after: param('buildopts')
                skip 'install'
            }
        }
        if (last) cmake(from: source, in: folder, body)
        else cmake("stage${index + 1}", from: source, in: folder, body)
    }
}

def inEveryStage(settings) {
    for (index in 1..<folders.size()) stage("stage${index}", settings)
    stage(settings)
}

// parts has projects, runtimes, the folders of the bindings, and the variables that list the libraries' folders.
def finishLlvm(parts) {
    def clang = 'clang' in parts.projects
    if (bootstrap || parts.runtimes) conventions ownCompiler: true
    if (clang) compilers c: 'bin/clang', cxx: 'bin/clang++', runtimeLibraries: ['lib', "lib/${triple()}"]
    resources disk: clang ? '60G' : '15G', memory: '16G', time: "${(clang ? 8 : 2) + (bootstrap ? 4 : 0) + (tested ? 2 : 0)}h"

    if (bindings) after('install') {
        mkdir prefix / 'lib/python'
        for (folder in parts.bindings) run 'cp', '-R', folder / '.', prefix / 'lib/python'
    }

    // Clang finds its own headers, and in CPATH libunwind's would shadow GCC's.
    module {
        searchPaths false
        prependPath 'PATH', 'bin'
        prependPath 'CMAKE_PREFIX_PATH', prefix
        if (clang) prependPath 'MANPATH', 'share/man'
        for (name in parts.libraryPaths) {
            prependPath name, 'lib'
            if (parts.runtimes && version >= '14') prependPath name, "lib/${triple()}"
        }
        if (part.main) setenv ASAN_SYMBOLIZER_PATH: prefix / 'bin/llvm-symbolizer'
        if (bindings) prependPath 'PYTHONPATH', 'lib/python'
    }
}
