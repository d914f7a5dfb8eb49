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
    autotools(stage) {
        args "--build=${host}", "--host=${host}", "--target=${target}"
        disable 'nls'
        without 'zstd'
        if (!isl) without 'isl'
        // The release archive brings its manuals, and Debian's repack has none to make.
        define MAKEINFO: 'true'
        vars MAKEINFO: 'true'
        args extras
    }
}

// The compilers for the GPUs

// At -O0, libgcc's division keeps a kind of jump that nvptx does not have.
def gpuLibraryFlags = libraryLevel == '0' ? '-O1' : libraryFlags

def offloadTargets = []
def accelerator = { stage, target, extras ->
    offloadTargets << target
    compiler(stage, target, [
        "--enable-as-accelerator-for=${host}",
        "--enable-languages=${fortran && offloadFortran ? 'c,fortran,lto' : 'c,lto'}",
        "--with-build-time-tools=${prefix}/${target}/bin",
        '--disable-sjlj-exceptions',
        '--disable-libcc1'] + extras)
}

if (nvptx || amdgcn) {
    def newlib = source('newlib', 'https://sourceware.org/pub/newlib/newlib-4.5.0.20241231.tar.gz')
    step('link-newlib') { symlink newlib / 'newlib', gcc / 'newlib' }
}

if (nvptx) {
    requiresOs command: 'perl', deb: 'perl', rpm: 'perl'
    def tools = source('nvptx-tools', github('MentorEmbedded/nvptx-tools', commit: '3136cf9')) {
        debian 'nvptx-tools_0.20240810.orig.tar.xz'
    }
    patch 'nvptx-no-ptx-3.1.patch'

    autotools('nvptx-tools', from: tools) {
        // If ptxas is on the path, the assembler has it verify the code as sm_50, which CUDA 13 dropped.
        before('configure') { substitute tools / 'nvptx-as.cc', ~/target_arg = "sm_\d+"/, 'target_arg = "sm_75"' }
    }
    // Without verifying, the libraries do not depend on which CUDA the build host has.
    accelerator('nvptx', 'nvptx-none', ['--enable-newlib-io-long-long', "CFLAGS_FOR_TARGET=${gpuLibraryFlags} -Wa,--no-verify"])
}

if (amdgcn) {
    if (!gcnTargets) refuse 'amdgcn needs a GPU to build for', fix: 'add --option gcnTargets=gfx908'
    if (platform.arch != 'x86_64') cannotBuild 'GCC offloads to AMD GPUs only from x86_64'

    if (rocm != 'system') {
        dep external(rocm)
    } else if (amdGpus.any { it in gcnTargets }) {
        requiresOs library: 'libhsa-runtime64.so.1', deb: 'libhsa-runtime64-1', rpm: 'rocm-runtime'
    }

    // GNU binutils has no GCN port, so GCC uses LLVM's tools under the usual names.
    def llvmTools = [as: 'llvm-mc', ld: 'lld', ar: 'llvm-ar', ranlib: 'llvm-ar', nm: 'llvm-nm']
    def bin = prefix / 'amdgcn-amdhsa/bin'

    if (llvm == 'bundled') {
        buildDep 'CMake/3.31.6'
        requiresOs command: 'python3', deb: 'python3', rpm: 'python3'
        def tree = source('llvm', github('llvm/llvm-project', tag: 'llvmorg-19.1.7', asset: 'llvm-project-19.1.7.src.tar.xz')) {
            debian 'llvm-toolchain-19_19.1.7.orig.tar.xz'
        }
        cmake('llvm', from: tree / 'llvm') {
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
compiler('host', host, hostArguments)

if (amdgcn) {
    // Where ROCm is installed but no AMD GPU, as on a login node, every offloading program would die at its start.
    before('host:build') {
        def start = 'status = hsa_fns.hsa_init_fn ();'
        substitute gcc / 'libgomp/plugin/plugin-gcn.c', start,
            "${start} if (probe && !suppress_host_fallback && status == HSA_STATUS_ERROR_OUT_OF_RESOURCES) return true;"
    }
}

after('host:install') {
    // A build that calls cc must not get the system's compiler.
    symlink 'gcc', prefix / 'bin/cc'
    if (fortran) ['f77', 'f95'].each { symlink 'gfortran', prefix / "bin/${it}" }
}

compilers c: 'bin/gcc', runtimeLibraries: ['lib64'],
    cxx: 'c++' in languages ? 'bin/g++' : null,
    fortran: fortran ? 'bin/gfortran' : null
def gcnHours = amdgcn ? gcnTargets.size() + (llvm == 'bundled' ? 2 : 0) : 0
resources disk: '12G', memory: '8G', time: "${(bootstrap ? 3 : 1) + (nvptx ? 1 : 0) + gcnHours}h"

include 'gcc-checks'
