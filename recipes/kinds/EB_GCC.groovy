kind 'EB_GCC', versions: '11.3..16'
about 'GCC, with offload to NVIDIA and AMD GPUs, by the steps of the recipe GCCcore'

// The recipe's option is a second name, so that one rule or flag serves the recipe and the files.
def feature(name, help) { param(name, default: param("with${name}", default: false, help: help), help: "The same as with${name}") }

def languages = param('languages', default: [], help: 'Without it: c, c++ and fortran') ?: ['c', 'c++', 'fortran']
def isl = feature('isl', 'Graphite loop optimisations')
def nvptx = feature('nvptx', 'Offload to NVIDIA GPUs')
def amdgcn = feature('amdgcn', 'Offload to AMD GPUs')
def libiberty = param('withlibiberty', default: false, help: 'Install libiberty')
def bootstrap = param('bootstrap', default: true, help: 'Let the new compiler compile itself, twice')
def profiled = param('profiled', default: false, help: 'Optimise the compiler by a profile of that')
def sanitizers = param('sanitizers', default: true, help: 'The libraries behind -fsanitize')
def libraryLevel = param('libraryOptimize', default: '2', help: 'The -O level of the run-time libraries')
def offloadFortran = param('offloadFortran', default: true, help: "Also build Fortran's library for the GPUs")
def gcnTargets = param('gcnTargets', default: [], help: "AMD GPUs, the default first; without it gfx908 and the target's own")
def llvm = param('llvm', default: 'bundled', help: "Where amdgcn's assembler and linker come from: bundled among the sources, LLVM/VERSION, or an installed LLVM's folder")
def rocm = param('rocm', default: 'system', help: "Where AMD's HSA runtime comes from: system, or the name of a site's module")

if (param('generic', help: "True leaves the site's CPU out of the compiler's own code")) conventions optimize: false
if (!param('withlto', default: true, help: 'Link-time optimisation')) cannotBuild 'Ladle always builds GCC with LTO', at: 'withlto'
if (profiled && !bootstrap) refuse 'profiled needs bootstrap', at: 'profiled'

// Sources

def hasSource(name) { part.sources.any { it.fileName.startsWith("${name}-") } }

def gcc = sourceDir
def libraries = ['gmp', 'mpfr', 'mpc'] + (isl ? ['isl'] : [])
def inTree = libraries.findAll { !deps.has(it) }
def llvmParts = !amdgcn || llvm != 'bundled' ? [] : hasSource('llvm-project') ? ['llvm-project'] : ['llvm', 'lld']
def beside = (nvptx || amdgcn ? ['newlib'] : []) + (nvptx ? ['nvptx-tools'] : []) + llvmParts
def missing = (inTree + beside).findAll { !hasSource(it) }
if (missing) {
    cannotBuild "its sources lack ${missing.join(', ')}${'lld' in missing ? '; the parameter llvm can name an installed LLVM instead' : ''}"
}

// A folder's name may hold a commit that its archive's name does not.
step('link-sources', installs: false) {
    for (name in inTree + beside) {
        each(glob(buildDir / "${name}-*")) { folder -> symlink folder, (name in inTree ? gcc : buildDir) / name }
    }
    // A test program of GMP's is not valid C23, the default from GCC 15 on.
    if ('gmp' in inTree) run 'sed', '-i', 's/^void g(){}$/void g(int i,...){}/', gcc / 'gmp/configure'
}

// The GPUs

def nvptxArch() {
    def known = [30, 35, 53, 70, 75, 80] + (version >= '15' ? [37, 52, 89] : [])
    def gpus = platform.nvidiaGpus ?: param('cuda_compute_capabilities') ?: []
    def oldest = gpus.collect { it.replaceAll('[^0-9]', '').toInteger() }.min()
    known.findAll { oldest && it <= oldest }.max()
}

def arch = nvptx && version >= '13' ? nvptxArch() : null

if (amdgcn) {
    def known = ['gfx900', 'gfx906', 'gfx908', 'gfx90a', 'gfx90c', 'gfx1030', 'gfx1036', 'gfx1100', 'gfx1103'] +
        (version >= '15' ? ['gfx1101', 'gfx1102'] : []) + (version >= '16' ? ['gfx942'] : [])
    gcnTargets = gcnTargets ?: (['gfx908'] + platform.amdGpus.findAll { it in known }).unique()
    if (version < '14') cannotBuild 'Ladle builds the offload to AMD GPUs only from GCC 14 on', at: 'withamdgcn'
    if (gcnTargets - known) refuse "GCC ${version} has none of its libraries for ${(gcnTargets - known).join(', ')}", fix: "choose among ${known.join(', ')}"
    if (llvmParts && !deps.has('CMake')) requiresOs command: 'cmake', deb: 'cmake', rpm: 'cmake'
}

// Steps

unsetenv 'C_INCLUDE_PATH', 'CPLUS_INCLUDE_PATH', 'OBJC_INCLUDE_PATH'
def installed = (libraries - inTree).collect { "--with-${it}=${deps[it].root}" }

include 'GCCcore/gcc-steps', hostStage: '', islInTree: 'isl' in inTree, newlib: buildDir / 'newlib', nvptxTools: buildDir / 'nvptx-tools',
    llvmSource: buildDir / ('lld' in llvmParts ? 'llvm' : 'llvm-project/llvm'), commonExtras: installed,
    nvptxExtras: arch ? ["--with-arch=sm_${arch}"] : [],
    // The local prefix keeps /usr/local/include out of the search for headers.
    hostExtras: ['--enable-lto', '--enable-checking=release', '--enable-shared=yes', '--enable-static=yes', '--enable-threads=posix',
        '--enable-plugins', "--with-local-prefix=${prefix}"] + (libiberty ? ['--enable-install-libiberty'] : [])

if (profiled) stage { targets 'profiledbootstrap' }

// If ptxas is on the path, some versions of the assembler have it verify the code for a GPU that CUDA 13 dropped.
if (nvptx) before('nvptx-tools:configure') {
    run 'sed', '-i', 's/target_arg = "sm_[35][0-9]"/target_arg = "sm_75"/', glob(nvptxTools / 'nvptx-as.c*')
}

// GCC finds its own headers, and in CPATH they would come before those of another compiler.
module {
    searchPaths false
    prependPath 'PATH', 'bin'
    prependPath 'MANPATH', 'share/man'
    prependPath 'CMAKE_PREFIX_PATH', prefix
    for (name in ['LD_LIBRARY_PATH', 'LIBRARY_PATH']) prependPath name, 'lib64'
}

check {
    def runtimes = ['gomp'] + (sanitizers ? ['asan'] : []) + ('c++' in languages ? ['stdc++'] : []) + (fortran ? ['gfortran'] : [])
    files 'bin/gcc', 'bin/cpp', 'bin/gcov', 'lib/libgcc_s.so', "libexec/gcc/${host}/${version}/liblto_plugin.so"
    for (name in runtimes) files "lib/lib${name}.so", "lib/lib${name}.a"
    if (nvptx) files 'bin/nvptx-none-as', 'bin/nvptx-none-ld', 'lib/libgomp-plugin-nvptx.so'
    if (amdgcn) files 'lib/libgomp-plugin-gcn.so'
}
include 'GCCcore/gcc-checks', assemblerPath: deps.has('binutils') ? deps['binutils'].root / 'bin' : null
