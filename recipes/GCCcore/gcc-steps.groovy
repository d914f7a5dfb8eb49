// How GCC is built, for gcc-common.groovy and the kind EB_GCC. Each gives its options under the recipe's names, and:
//   gcc, newlib, nvptxTools, llvmSource     the folders of the sources
//   islInTree                               whether isl's source lies in GCC's
//   hostStage                               the name of the host compiler's stage, or none
//   commonExtras, hostExtras, nvptxExtras   further arguments for configure

// What the compilers for the host and for the GPUs have in common

// The dependencies' folders and the site's CPU flags must stay out of the libraries, some of which are for GPUs.
unsetenv 'CPATH', 'CPPFLAGS', 'LIBRARY_PATH'
def libraryFlags = "-O${libraryLevel}"
env CFLAGS_FOR_TARGET: libraryFlags, CXXFLAGS_FOR_TARGET: libraryFlags, FCFLAGS: libraryFlags

def host = platform.select(
    x86_64: 'x86_64-pc-linux-gnu',
    ppc64le: 'powerpc64le-unknown-linux-gnu',
    default: "${platform.arch}-unknown-linux-gnu")
def fortran = 'fortran' in languages

def compiler = { stage, target, extras ->
    def settings = {
        outOfTree true
        args "--build=${host}", "--host=${host}", "--target=${target}"
        disable 'nls'
        without 'zstd'
        if (!isl) without 'isl'
        // The release archive brings its manuals, and Debian's repack has none to make.
        define MAKEINFO: 'true'
        vars MAKEINFO: 'true'
        args commonExtras + extras
    }
    if (stage) autotools(stage, settings)
    else autotools(settings)
}

// A bootstrap starts in C++11 or C++14, and isl's test programs, which its make always builds, need C++17.
if (islInTree && bootstrap) step('no-isl-tests', installs: false) {
    substitute gcc / 'isl/Makefile.in', ~/(?m)^PROGRAMS = .*/, 'PROGRAMS ='
}

// The compilers for the GPUs

// At -O0, libgcc's division keeps a kind of jump that nvptx does not have.
def gpuLibraryFlags = libraryLevel == '0' ? '-O1' : libraryFlags

def offloadTargets = []
// From GCC 15 on there is a libstdc++ for the GPUs.
def offloadLanguages = ['c', version >= '15' && 'c++' in languages ? 'c++' : '', fortran && offloadFortran ? 'fortran' : '', 'lto']
def accelerator = { stage, target, extras ->
    offloadTargets << target
    compiler(stage, target, [
        "--enable-as-accelerator-for=${host}",
        "--enable-languages=${offloadLanguages.findAll { it }.join(',')}",
        "--with-build-time-tools=${prefix}/${target}/bin",
        '--disable-sjlj-exceptions',
        '--disable-libcc1'] + extras)
}

if (nvptx || amdgcn) step('link-newlib') { symlink newlib / 'newlib', gcc / 'newlib' }

if (nvptx) {
    requiresOs command: 'perl', deb: 'perl', rpm: 'perl'
    autotools('nvptx-tools', from: nvptxTools)
    // Without verifying, the libraries do not depend on which CUDA the build host has.
    accelerator('nvptx', 'nvptx-none', ['--enable-newlib-io-long-long', "CFLAGS_FOR_TARGET=${gpuLibraryFlags} -Wa,--no-verify"] + nvptxExtras)
}

if (amdgcn) {
    if (!gcnTargets) refuse 'amdgcn needs a GPU to build for', fix: 'add --option gcnTargets=gfx908'
    if (platform.arch != 'x86_64') cannotBuild 'GCC offloads to AMD GPUs only from x86_64'

    if (rocm != 'system') {
        dep external(rocm)
    } else if (platform.amdGpus.any { it in gcnTargets }) {
        requiresOs library: 'libhsa-runtime64.so.1', deb: 'libhsa-runtime64-1', rpm: 'rocm-runtime'
    }

    // GNU binutils has no GCN port, so GCC uses LLVM's tools under the usual names.
    def llvmTools = [as: 'llvm-mc', ld: 'lld', ar: 'llvm-ar', ranlib: 'llvm-ar', nm: 'llvm-nm']
    def bin = prefix / 'amdgcn-amdhsa/bin'

    if (llvm == 'bundled') {
        requiresOs command: 'python3', deb: 'python3', rpm: 'python3'
        cmake('llvm', from: llvmSource) {
            define LLVM_ENABLE_PROJECTS: 'lld', LLVM_TARGETS_TO_BUILD: 'AMDGPU', LLVM_INCLUDE_TESTS: false, LLVM_INCLUDE_BENCHMARKS: false
            ['ZLIB', 'ZSTD', 'LIBXML2', 'LIBEDIT'].each { define "LLVM_ENABLE_${it}", false }
            targets llvmTools.values().toList().unique()
            replace('install') { llvmTools.each { usual, tool -> copy "bin/${tool}", bin / usual } }
        }
    } else {
        def root = llvm.startsWith('/') ? llvm : dep(llvm).root
        llvmTools.values().toList().unique().each {
            requiresPath "${root}/bin/${it}", problem: "${llvm} has no ${it}", fix: 'install LLVM with lld there, or use --option llvm=bundled'
        }
        step('link-llvm') {
            mkdir bin
            llvmTools.each { usual, tool -> symlink "${root}/bin/${tool}", bin / usual }
        }
    }

    // The list is always given: the default one holds every GPU that GCC knows.
    accelerator('amdgcn', 'amdgcn-amdhsa', [
        '--with-newlib',
        '--disable-libquadmath',
        "CFLAGS_FOR_TARGET=${gpuLibraryFlags}",
        "--with-arch=${gcnTargets[0]}",
        "--with-multilib-list=${gcnTargets.drop(1).join(',') ?: 'no'}"])
}

// The compiler for the host

def hostArguments = [
    "--enable-languages=${(['c'] + languages + ['lto']).unique().join(',')}",
    "--enable-bootstrap=${bootstrap ? 'yes' : 'no'}",
    '--disable-multilib',
    '--disable-libstdcxx-pch']
if (!sanitizers) hostArguments << '--disable-libsanitizer'
if (offloadTargets) {
    // libgomp then opens the GPU's driver when a program runs, so none is needed to build.
    hostArguments += ["--enable-offload-targets=${offloadTargets.join(',')}", '--without-cuda-driver']
    step('unlink-newlib') { remove gcc / 'newlib' }
}
compiler(hostStage, host, hostArguments + hostExtras)

def ofHost = hostStage ? "${hostStage}:" : ''
if (amdgcn && version < '15') {
    // Where ROCm is installed but no AMD GPU, as on a login node, every offloading program would die at its start.
    before("${ofHost}build") {
        def start = 'status = hsa_fns.hsa_init_fn ();'
        substitute gcc / 'libgomp/plugin/plugin-gcn.c', start,
            "${start} if (probe && !suppress_host_fallback && status == HSA_STATUS_ERROR_OUT_OF_RESOURCES) return true;"
    }
}

after("${ofHost}install") {
    // A build that calls cc must not get the system's compiler.
    symlink 'gcc', prefix / 'bin/cc'
    if (fortran) ['f77', 'f95'].each { symlink 'gfortran', prefix / "bin/${it}" }
}

compilers c: 'bin/gcc', runtimeLibraries: ['lib64'],
    cxx: 'c++' in languages ? 'bin/g++' : null,
    fortran: fortran ? 'bin/gfortran' : null
def gcnHours = amdgcn ? gcnTargets.size() + (llvm == 'bundled' ? 2 : 0) : 0
resources disk: '12G', memory: '8G', time: "${(bootstrap ? 3 : 1) + (nvptx ? 1 : 0) + gcnHours}h"
