kind 'CMakeMake', extend: ['makefiles', 'object-folder']
about 'cmake, make and make install'

def program = param('configure_cmd', default: 'cmake', help: 'In place of cmake and all its usual arguments') ?: 'cmake'
def generatorName = param('generator', default: '', help: 'For -G')
def source = under(sourceDir, param('srcdir', default: '', help: 'The folder of CMakeLists.txt'))
def subfolder = param('install_target_subdir', default: '', help: 'Install into this folder of the prefix')
def libraries = param('install_libdir', default: '', help: 'In place of lib; None leaves it to the project')
def shared = param('build_shared_libs', help: 'For BUILD_SHARED_LIBS')
def systemBoost = param('allow_system_boost', default: false, help: "Let CMake find the host's Boost")
def options = toolchain.options
def usualType = options.noopt ? 'Debug' : options.debug ? 'RelWithDebInfo' : 'Release'
def type = param('build_type', default: usualType, help: 'For CMAKE_BUILD_TYPE') ?: usualType

def has(name) { deps.has(name, external: false) }

def defineDependencies() {
    if (has('Python')) {
        def python = deps['Python']
        for (name in ['PYTHON', 'Python', python.version.startsWith('2') ? 'Python2' : 'Python3']) {
            define "${name}_EXECUTABLE", python.root / 'bin/python'
        }
    }
    if (has('Boost') && !systemBoost) define BOOST_ROOT: deps['Boost'].root, Boost_NO_SYSTEM_PATHS: true
    if (has('CUDA')) {
        define CMAKE_CUDA_COMPILER: deps['CUDA'].root / 'bin/nvcc', CMAKE_CUDA_HOST_COMPILER: variable('CXX'),
            CMAKE_CUDA_ARCHITECTURES: fill('%(cuda_cc_cmake)s')
    }
}

env CMAKE_INCLUDE_PATH: variable('CPATH'), CMAKE_LIBRARY_PATH: variable('LIBRARY_PATH')

cmake(from: source, in: objectFolder()) {
    buildType type
    if (program == 'cmake') {
        // Options may go on to a further command or name a folder themselves, and old CMake has no -S.
        def own = param('configopts')
        def sourceLast = has('CMake') && deps['CMake'].version < '3.13' || own.contains('&&') || own.contains('#') ||
            ['-S', '-B', '..'].any { own.startsWith(it) || own.contains(" ${it}") }
        if (sourceLast) command 'configure', program: 'cmake'
        command 'configure', last: [shared == null ? '' : "-DBUILD_SHARED_LIBS=${shared ? 'ON' : 'OFF'}", sourceLast ? source : '']
        if (generatorName) args '-G', generatorName
        if (subfolder) define CMAKE_INSTALL_PREFIX: prefix / subfolder
        if (libraries) define CMAKE_INSTALL_LIBDIR: libraries
        if (!libraries && given('install_libdir')) command 'configure', without: '-DCMAKE_INSTALL_LIBDIR'
        if (options.pic) define CMAKE_POSITION_INDEPENDENT_CODE: true
        defineDependencies()
    } else {
        command 'configure', program: program, without: ['-DCMAKE_INSTALL_PREFIX', '-DCMAKE_INSTALL_LIBDIR', '-DCMAKE_BUILD_TYPE']
    }
    buildByMake()
    testBy(param('runtest') instanceof Boolean ? 'ctest --no-tests=error' : 'make')
    if (param('runtest') || param('test_cmd')) before('test') { env CTEST_OUTPUT_ON_FAILURE: '1' }
    if (!param('install_cmd')) installTargets 'install'
    installByMake()
}
