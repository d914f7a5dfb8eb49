kind 'EB_LLVM', extend: 'llvm-stages', versions: '14..21'
about 'LLVM alone, or with Clang, Flang, MLIR, their tools and runtimes'

def minimal = param('minimal', default: false, help: 'Only LLVM itself')
def shared = param('build_shared_libs', default: false, help: 'Link the tools to one shared libLLVM')
def rtti = param('enable_rtti', default: true, help: 'Compile with RTTI')
def pic = param('use_pic', default: true, help: 'Position-independent code')
def assertions = param('assertions', default: false, help: "LLVM's own assertions")
def cxxModules = param('install_libcxx_modules', help: "Install libc++'s C++ modules")
def openmp = param('build_openmp', default: true, help: 'The OpenMP runtime')
def offload = param('build_openmp_offload', default: true, help: 'OpenMP offload')
def ompt = param('build_openmp_tools', default: true, help: "OpenMP's interface for tools")
def aliases = param('build_openmp_library_aliases', default: false, help: 'Also call libomp libgomp and libiomp5')
def libcxx = param('build_runtimes', default: false, help: 'compiler-rt, libunwind and libc++')
def extras = [
    polly: param('use_polly', default: param('usepolly', default: false, help: 'The older name of use_polly'), help: 'The Polly optimiser'),
    'clang-tools-extra': param('build_clang_extras', default: false, help: 'clangd, clang-tidy and their kin'),
    lld: param('build_lld', default: false, help: "The linker, which becomes Clang's default"),
    lldb: param('build_lldb', default: false, help: 'The debugger'),
    bolt: param('build_bolt', default: false, help: 'The BOLT optimiser'),
].findAll { it.value }.keySet().toList()
def mostFailures = param('test_suite_max_failed', default: 0, help: 'How many tests may fail')
def ignored = param('test_suite_ignore_patterns', default: [], help: 'Parts of the names of tests that do not count')
def eachTest = param('test_suite_timeout_single', default: 0, help: 'Seconds for one test')
def allTests = param('test_suite_timeout_total', default: 0, help: 'Seconds for them all')
def benchmarks = param('test_suite_include_benchmarks', default: false, help: 'Run the benchmarks too')
def verbose = param('debug_tests', default: true, help: "Show a failed test's output")
if (param('test_suite_ignore_timeouts', default: false, help: 'A test that takes too long does not count')) ignored += ['TIMEOUT: ']
if (param('full_llvm', default: false, help: 'Depend on no library of GCC')) cannotBuild "Ladle builds LLVM only on GCC's libraries", at: 'full_llvm'

if (minimal && (extras || openmp || libcxx || param('bootstrap') || param('python_bindings'))) {
    refuse 'a minimal LLVM has no bootstrap, no runtimes and no other projects', at: 'minimal'
}
if (!openmp && (offload || ompt || aliases)) refuse 'offload, tools and aliases need the OpenMP runtime', at: 'build_openmp'
if (!minimal && version < '18.1.6') cannotBuild 'before LLVM 18.1.6 this kind builds only a minimal LLVM; EB_Clang builds the rest'
if (isTested() && (eachTest || allTests) && !deps.has('psutil')) {
    requiresOs package: 'python3-psutil', deb: 'python3-psutil', rpm: 'python3-psutil'
}

def cxxRuntimes = ['compiler-rt', 'libunwind', 'libcxx', 'libcxxabi']
def projects = minimal ? ['llvm'] : ['llvm', 'mlir', 'clang', 'flang'] + extras
def runtimes = (libcxx ? cxxRuntimes : []) + (openmp ? ['openmp'] : []) + (offload && version >= '19' ? ['offload'] : [])

def generators = backEnds { (links('CUDA') || nvidiaGpus() ? ['NVPTX'] : []) + (links('ROCR-Runtime') || amdGpus() ? ['AMDGPU'] : []) }
def generates(name) { name in generators || 'all' in generators }
def chosenBackEnds() { generators }
if (links('CUDA') && !generates('NVPTX')) refuse 'with CUDA the targets need NVPTX', at: 'build_targets'
if (links('ROCR-Runtime') && !generates('AMDGPU')) refuse 'with ROCR-Runtime the targets need AMDGPU', at: 'build_targets'

// From LLVM 20 on, one device library serves all of a vendor's GPUs.
def plugins = offload ? pluginsFor(generates('NVPTX'), generates('AMDGPU')) : []
def perGpu = version < '20' ? [nvptx: 'cuda' in plugins ? nvidiaGpus().collect { "sm_${it}" } : [], amdgpu: 'amdgpu' in plugins ? amdGpus() : []] : [:]
if (perGpu && 'cuda' in plugins && !perGpu.nvptx) cannotBuild 'it needs to know the GPUs to build for: give --nvidia-gpus'
if (perGpu && 'amdgpu' in plugins && !perGpu.amdgpu) cannotBuild 'it needs to know the GPUs to build for: give --amd-gpus'

// MLIR and the offload library would take any CUDA that the build host has.
def withoutHostsCuda() { deps.has('CUDA') ? [] : ['-DCMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit=ON'] }

// For the builds of the runtimes, which the new Clang compiles.
def runtimeArguments() {
    (version >= '19' ? ['C', 'CXX'].collect { "-DCMAKE_${it}_FLAGS=--gcc-install-dir=${gccFolder()}" } : []) + pythons() +
        ['LIBCXX', 'LLVM'].collect { "-D${it}_INCLUDE_BENCHMARKS=${benchmarks ? 'ON' : 'OFF'}" } + withoutHostsCuda()
}

// Inside the last stage.
def defineOpenMp() {
    define OPENMP_ENABLE_LIBOMPTARGET: true, LIBOMP_INSTALL_ALIASES: aliases, LIBOMP_OMPD_GDB_SUPPORT: links('GDB')
    define LIBOMP_OMPT_SUPPORT: ompt, OPENMP_ENABLE_OMPT_TOOLS: ompt
    if (links('hwloc')) define LIBOMP_USE_HWLOC: true, LIBOMP_HWLOC_INSTALL_DIR: deps['hwloc'].root
    if (version >= '20' && skipsSanitizerTests()) define OPENMP_TEST_ENABLE_TSAN: false
    if (!offload) return
    define LIBOMPTARGET_OMPT_SUPPORT: ompt
    if (perGpu && plugins) define LIBOMPTARGET_DEVICE_ARCHITECTURES: perGpu.nvptx + perGpu.amdgpu
    // The plugins open a GPU's driver when a program runs, so none is needed to build.
    if (version >= '19') define LIBOMPTARGET_PLUGINS_TO_BUILD: ['host'] + plugins, LIBOMPTARGET_DLOPEN_PLUGINS: plugins ?: null
    else for (plugin in plugins) define "LIBOMPTARGET_FORCE_DLOPEN_LIB${plugin == 'cuda' ? 'CUDA' : 'HSA'}", true
}

if (isTested()) step('prepare-tests', installs: false) {
    run 'sed', '-i', '/add_subdirectory(bindings.python.tests)/d', 'clang/CMakeLists.txt'
    // The tests need the files that name GCC too.
    run 'sed', '-i', '/^if config.has_no_default_config_flag:/d; /CLANG_NO_DEFAULT_CONFIG"\\] = "1"/d', 'compiler-rt/test/lit.common.cfg.py'
    if (skipsSanitizerTests()) run 'sed', '-i', 's/compiler_rt_test_runtime.*san.*//', 'compiler-rt/test/CMakeLists.txt'
    // Under the old policy, a parallel check-all builds the runtimes twice at once.
    if (runtimes && version < '20') substitute 'cmake/Modules/CMakePolicy.cmake', 'CMP0114 OLD', 'CMP0114 NEW'
}

buildLlvm(sourceDir / 'llvm') { last ->
    define LLVM_ENABLE_PROJECTS: last ? projects : ['llvm', 'clang'] + extras.findAll { it == 'lld' }
    define LLVM_ENABLE_RUNTIMES: last ? runtimes : cxxRuntimes, LLVM_TARGETS_TO_BUILD: generators
    define LLVM_INSTALL_UTILS: true, LLVM_ENABLE_ASSERTIONS: assertions, Python3_FIND_VIRTUALENV: 'STANDARD'
    define LLVM_BUILD_LLVM_DYLIB: shared, LLVM_LINK_LLVM_DYLIB: shared, LLVM_ENABLE_RTTI: rtti
    if (pic || toolchain.options.pic) define CMAKE_POSITION_INDEPENDENT_CODE: true
    define LLVM_ENABLE_ZLIB: links('zlib'), LLVM_ENABLE_FFI: links('libffi')
    if (links('libffi')) define FFI_INCLUDE_DIR: deps['libffi'].root / 'include', FFI_LIBRARY_DIR: deps['libffi'].libDir
    if (!minimal) {
        define RUNTIMES_CMAKE_ARGS: runtimeArguments()
        for (library in ['LIBCXX', 'LIBCXXABI', 'LIBUNWIND']) define "${library}_ENABLE_SHARED", shared
        if (!shared) define LIBCXX_ENABLE_ABI_LINKER_SCRIPT: false, LIBCXX_ENABLE_STATIC_ABI_LIBRARY: true
        if ('lld' in extras) define CLANG_DEFAULT_LINKER: 'lld', FLANG_DEFAULT_LINKER: last ? 'lld' : null
        before('configure') { nameGcc(stageDir) }
    }
}

// These fail by the host's time zones or start files, by a missing tool or driver, or everywhere.
def unreliable() {
    ['llvm-libc++-shared.cfg.in :: std/time/time.zone/', 'Flang :: Driver/missing-input.f90', 'failed_to_discover_tests_from_gtest'] +
        (deps.has('CUDA') ? [] : ['nvptx64-nvidia-cuda']) + (links('ROCR-Runtime') ? [] : ['amdgcn-amd-amdhsa']) +
        (version <= '20.1.5' ? ['CodeGen/Hexagon/isel/pfalse-v4i1.ll'] : []) +
        (platform.arch == 'aarch64' ? ['BOLT :: ', 'stack-overflow-with-asan.test', 'target_derefence_array_pointrs.cpp', 'HostTests/17/25'] : [])
}

stage {
    define LLVM_INCLUDE_BENCHMARKS: benchmarks
    if (!minimal && generates('NVPTX')) args withoutHostsCuda()
    if (openmp) defineOpenMp()
    if (cxxModules != null) define LIBCXX_INSTALL_MODULES: cxxModules
    if ('polly' in extras) define LLVM_POLLY_LINK_INTO_TOOLS: true
    if ('lldb' in extras) define LLDB_ENABLE_SWIG: links('SWIG')
    // Some of Flang's files take several gigabytes to compile.
    if (!minimal) jobs memoryEach: '2G'
    // The new Flang compiles its own runtime, and lacks GCC's flags of precision.
    if (!minimal && version >= '21') for (name in ['FFLAGS', 'F90FLAGS']) env name, "${variable('OPTFLAGS')} -fPIC"
    // The offload tools may be compiled before the headers that they need are there.
    def again = ["make -j${jobs}", param('buildopts'), '||']
    if (offload) command 'build', program: [again, again, 'make -j1']

    if (isTested()) {
        def limits = (eachTest ? ['--timeout', eachTest] : []) + (allTests ? ['--max-time', allTests] : [])
        define LLVM_INCLUDE_TESTS: true, LLVM_BUILD_TESTS: true, LLVM_LIT_ARGS: join(' ', ['-j', jobs] + (verbose ? ['-v'] : []) + limits)
        before('test') {
            prependPath 'PATH', stageDir / 'bin'
            if (libcxx) prependPath 'LD_LIBRARY_PATH', stageDir / "lib/${triple()}"
            if (!toolchain.system) prependPath 'LD_LIBRARY_PATH', gccRoot() / 'lib64'
            // The offload tests look for libomp in lib.
            def libomp = stageDir / 'runtimes/runtimes-bins/openmp/runtime/src/libomp.so'
            if (openmp) when(exists(libomp)) { unless(exists(stageDir / 'lib/libomp.so')) { symlink libomp, stageDir / 'lib/libomp.so' } }
        }
        def judge = ['python3', file('LLVM/tolerate-failures.py'), mostFailures] + ignored + unreliable()
        command 'test', program: [judge.collect { quote(it) }, "-- make -j${jobs} check-all"]
    }

    if (!minimal) after('install') {
        nameGcc(prefix)
        // Builds such as Boost's give --target in another spelling.
        for (folder in platform.arch == 'x86_64' ? ['include', 'lib', "lib/clang/${version.tokenize('.')[0]}/lib"] : []) {
            when(exists(prefix / folder / triple())) {
                for (other in ['x86_64-pc-linux', 'x86_64-pc-linux-gnu']) symlink triple(), prefix / folder / other
            }
        }
    }
}

finishLlvm projects: projects, runtimes: runtimes, libraryPaths: ['LD_LIBRARY_PATH', 'LIBRARY_PATH'],
    bindings: [sourceDir / 'clang/bindings/python', sourceDir / 'mlir/python']

def installed = [
    llvm: ['bin/llvm-ar', 'bin/llvm-nm', 'bin/llvm-objdump'] + (shared ? ['lib/libLLVM.so'] : []),
    clang: ['bin/clang', 'bin/clang++', 'bin/scan-build', 'lib/libclang.so', 'lib/libclang-cpp.so', 'lib/libclangAST.a'],
    flang: ['bin/flang-new', 'bin/bbc', 'lib/libflangFrontend.a'],
    mlir: ['bin/mlir-opt', 'lib/libMLIRIR.a', 'lib/libmlir_c_runner_utils.so'],
    polly: ['lib/libPolly.a'],
    'clang-tools-extra': ['bin/clangd', 'bin/clang-tidy'],
    lld: ['bin/ld.lld', 'lib/liblldELF.a'],
    lldb: ['bin/lldb'],
    bolt: ['bin/llvm-bolt'],
]
def openMpLibraries = version >= '19' ? "lib/${triple()}" : 'lib'

check {
    dirs 'include/llvm', 'include/llvm-c', 'lib/cmake/llvm'
    files projects.collect { installed[it] }
    if (libcxx) files(['unwind', 'c++', 'c++abi'].collect { "lib/${triple()}/lib${it}.${shared ? 'so' : 'a'}" })
    if (ompt) files "${openMpLibraries}/libarcher.so", 'lib/clang/*/include/ompt.h'
    if (offload) files "${openMpLibraries}/libomptarget.so"
    for (vendor in plugins.collect { it == 'cuda' ? 'nvptx' : it }) {
        if (perGpu) files perGpu[vendor].collect { "${openMpLibraries}/libomptarget-${vendor}-${it}.bc" }
        else files "lib/*/libomptarget-${vendor}.bc"
    }
    if (!minimal) run 'flang-new', '--version'
    if (param('python_bindings')) run 'python3', '-c', 'import clang, mlir'
}
check('the libraries that LLVM needs are found') {
    if (deps.has('binutils')) prependPath 'PATH', deps['binutils'].root / 'bin'
    write 'empty.cpp', 'int main() {}\n'
    shell 'g++ empty.cpp $(llvm-config --link-static --system-libs all)'
}
if (!minimal) check('Clang uses the GCC that built it') {
    shell 'clang -print-libgcc-file-name --rtlib=libgcc | xargs realpath | grep -Fx "$(g++ -print-libgcc-file-name | xargs realpath)"'
}
if ('polly' in extras) check('Polly') { run 'clang', '-O3', '-mllvm', '-polly', '-c', file('LLVM/kernel.c') }

// Whether a program can offload depends on modules that this one does not load.
offload = false
include 'LLVM/llvm-checks', clang: !minimal, nvptx: generates('NVPTX'), amdgpu: generates('AMDGPU')
