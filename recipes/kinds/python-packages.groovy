kind 'python-packages', extend: 'python-templates', defaults: [source_urls: ['pypi:%(name)s']]
about 'What the kinds that install for Python share: their parameters, module and checks'

def inPython = part.extension && part.whole.name == 'Python'

def editable = param('use_pip_editable', default: false, help: 'Install with --editable')
def usesPip = param('use_pip', default: true, help: 'Install with pip, not with setup.py') || editable
def withDependencies = param('use_pip_for_deps', default: false, help: 'Let pip install what the package requires')
def requirements = param('use_pip_requirement', default: false, help: 'install_src is a file of requirements')
def extras = param('use_pip_extras', default: '', help: "The package's extras to install")
def subject = param('install_src', default: '', help: 'What to give pip, in place of the source')
def target = param('install_target', default: 'install', help: 'The command of setup.py') ?: 'install'
def offline = param('download_dep_fail', default: !withDependencies && !requirements, help: 'Fail where pip would download')
def flags = [
    param('pip_verbose', default: false, help: 'For --verbose') ? '--verbose' : '',
    withDependencies ? '' : '--no-deps',
    param('pip_ignore_installed', default: !inPython, help: 'For --ignore-installed') ? '--ignore-installed' : '',
    param('pip_no_index', default: offline, help: 'For --no-index') ? '--no-index' : '',
    param('pip_no_build_isolation', default: true, help: 'For --no-build-isolation') ? '--no-build-isolation' : '',
]
def unpacks = param('unpack_sources', help: 'Whether to unpack the sources; without it, all but wheels')
def testsInstalled = param('testinstall', default: false, help: 'Test a trial installation')
def buildCommand = param('buildcmd', default: '', help: 'Runs before installing; without pip, the command of setup.py')
param('options', default: [:], help: 'modulename is what to import, or False')

def python = fill('%(python)s')
def sitePackages = fill('lib/python%(pyshortver)s/site-packages')

def installsByPip() { usesPip }

// For pip, in the trial installation too.
def addPipOptions(options) { flags += options }

def staysPacked(source) { unpacks == null ? source.fileName.endsWith('.whl') : !unpacks }

// For a package itself, as opposed to a bundle.
def takePythonSources() {
    for (source in part.sources) {
        if (staysPacked(source)) source.keepPacked()
    }
    // Python would link with the compiler that built it, which lacks the libraries of any other.
    if (toolchain.options.usempi || !(toolchain.compiler in ['GCC', 'system', null])) env LDSHARED: "${variable('CC')} -shared"
    // Otherwise a build by CMake may take the host's Python.
    if (deps.has('Python', external: false)) env Python3_ROOT_DIR: deps['Python'].root
    // A setup.py or a test that opens a library through ctypes has no run path to it.
    if (deps.names) prependPath 'LD_LIBRARY_PATH', variable('LD_RUN_PATH')
    // The others build with these tools, which therefore wait for all. So does the host's layout.
    def tools = ['flit-core', 'pip', 'setuptools', 'wheel']
    if (part.extension && pythonIsADependency() && !(name in tools)) {
        waitsFor namedIn: ['pyproject.toml', 'setup.py', 'setup.cfg', 'PKG-INFO', 'requirements*.txt'], always: tools
    }
    loads name.toLowerCase().replace('-', '_'), by: '%(python)s -s -c "import %(ext_name)s"'
}

// The words before and after installopts.
def pythonInstaller(root) {
    // With no --root, today's setuptools makes an egg, which PYTHONPATH does not reach.
    def flat = target == 'install' && !pythonIsADependency() ? '--root=/' : []
    if (!usesPip) return [program: [python, 'setup.py', target, "--prefix=${root}", flat], last: []]
    def first = part.sources[0]
    def what = subject ?: first && staysPacked(first) ? quote(first.path) : '.'
    [
        program: [python, '-m pip install', "--prefix=${root}"],
        last: [flags, requirements ? '--requirement' : editable ? '--editable' : '', "${what}${extras ? quote("[${extras}]") : ''}"],
    ]
}

// Inside a step.
def makeVisible(root) {
    prependPath 'PATH', root / 'bin'
    prependPath 'PYTHONPATH', root / sitePackages
}

// Inside a step. Debian's Python installs below PREFIX/local, in dist-packages, where no file looks.
def undoDebianLayout(root) {
    if (pythonIsADependency()) return
    when(exists(root / 'local')) {
        each(glob(root / 'local/lib/python*/dist-packages')) { folder -> run 'mv', folder, folder / '../site-packages' }
        run 'cp', '-RP', root / 'local/.', root
        remove root / 'local'
    }
}

// Inside a step.
def installByPython(root) {
    def installer = pythonInstaller(root)
    shell param('preinstallopts'), installer.program, param('installopts'), installer.last
    undoDebianLayout(root)
}

// In a list, the file's command or else the kind's usual one. It is empty if there are no tests.
def pythonTests(usual) {
    def tests = param('runtest')
    tests == null || tests == true ? usual : tests ? [tests] : []
}

// Inside a stage. A kind may have a usual command, and a folder for the trial installation that it needs.
def testByPython(own = [:]) {
    def tests = pythonTests(own.containsKey('command') ? [own.command] : [])
    if (!tests) return replace('test') { }
    command 'test', program: tests
    if (own.ignoreResult) command 'test', last: '|| true'
    if (testsInstalled || own.containsKey('trial')) before('test') {
        def trial = own.containsKey('trial') ? own.trial : scratch / unique('trial')
        makeVisible(trial)
        env EB_PYTHONPACKAGE_TEST_INSTALLDIR: trial
        installByPython(trial)
    }
}

// Inside a pip stage: all its steps.
def buildByPip(tests = [:]) {
    if (!usesPip) command 'build', program: [python, 'setup.py', buildCommand ?: 'build']
    else if (buildCommand) command 'build', program: buildCommand
    testByPython(tests)
    command('install', pythonInstaller(prefix))
    if (part.main) before('install') { makeVisible(prefix) }
    // Python 2's setuptools makes an egg only in a folder that is there.
    if (!usesPip && pythonIsADependency()) before('install') { mkdir prefix / sitePackages }
    after('install') { undoDebianLayout(prefix) }
}

// Python finds its own packages, and they would break every other Python.
if (!inPython) module { prependPath 'PYTHONPATH', sitePackages }

if (part.main) {
    def unversioned = param('unversioned_packages', default: [], help: 'Packages whose version may be 0.0.0')
    check { dirs sitePackages }
    if (param('sanity_pip_check', default: true, help: 'Check requirements and versions')) check('pip check', always: true) {
        if (pythonIsADependency()) run python, '-m', 'pip', 'check'
        if (!pythonIsADependency() || deps['Python'].version >= '3.6') {
            run python, file('check-python-packages.py'), prefix / sitePackages, pythonIsADependency() ? [] : '--requirements', unversioned
        }
    }
}
