kind 'EB_Qt', extend: ['ConfigureMake', 'compiler-family'], versions: '5.15', defaults: [prefix_opt: '-prefix ']
about 'The open source edition of Qt 5'

def plainGcc = platform.arch in ['aarch64', 'riscv64']
def target = param('platform', default: '', help: 'A folder of mkspecs') ?:
    byCompiler(gcc: plainGcc ? 'linux-g++' : 'linux-g++-64', intel: 'linux-icc-64')
def oldKernel = param('disable_advanced_kernel_features', default: false, help: 'Also run on Linux before 3.17')
def webEngine = param('check_qtwebengine', default: false, help: 'Check that QtWebEngine was built')

stage {
    // Without the first two, configure asks and waits.
    args '-opensource', '-confirm-license', '-release', '-platform', target
    args "QMAKE_CC=${variable('CC')}", "QMAKE_CFLAGS+=${variable('CFLAGS')}"
    args "QMAKE_CXX=${variable('CXX')}", "QMAKE_CXXFLAGS+=${variable('CXXFLAGS')}", "QMAKE_LFLAGS+=${variable('LDFLAGS')}"
    if (oldKernel) args '-no-feature-renameat2', '-no-feature-getentropy'
    // QtWebEngine runs Ninja, which would take every core.
    if (deps.has('Ninja')) env NINJAFLAGS: "-j${jobs}"
    // The build runs the tools that it has just made.
    before('build') { ['qtdeclarative', 'qtbase'].each { prependPath 'LD_LIBRARY_PATH', sourceDir / it / 'lib' } }
}

check {
    files 'bin/moc', 'bin/qmake', 'bin/xmlpatterns', 'lib/libQt5Core.so'
    dirs 'include', 'plugins'
    // Chromium has no port to POWER.
    if (webEngine && platform.arch != 'ppc64le') files 'lib/libQt5WebEngine.so', 'lib/libQt5WebEngineCore.so'
}
