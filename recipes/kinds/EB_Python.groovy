kind 'EB_Python', extend: 'cpython', versions: ['2.7', '3.9..3.14'], overrides: [exts_defaultclass: 'PythonPackage']
about 'The Python interpreter, with pip and the packages listed as extensions'

include 'Python/python-common'

def python = "python${shortVersion()}"
def prefixes = param('ebpythonprefixes', default: true, help: 'Also find the packages of the prefixes in $EBPYTHONPREFIXES')
def ctypesPatch = param('patch_ctypes_ld_library_path', default: '', help: 'A patch by which ctypes looks in $LIBRARY_PATH')
def patchesCtypes = param('without_ld_library_path', default: false, help: 'Apply that patch, for a site whose modules filter out LD_LIBRARY_PATH')

if (patchesCtypes && ctypesPatch) addPatches ctypesPatch
else if (patchesCtypes) cannotBuild 'without_ld_library_path needs a patch in patch_ctypes_ld_library_path'

// These are make's, and the extensions would hand them to pip.
if (param('buildopts') || param('installopts')) {
    overrides exts_default_options: [buildopts: '', installopts: ''] + (param('exts_default_options', raw: true) ?: [:])
}
if (!given('fix_python_shebang_for')) overrides fix_python_shebang_for: ['bin/*']

stage {
    if (version >= '3') plainNames([python: python, 'python-config': "${python}-config"] + (installsPip() ? [pip: "pip${shortVersion()}"] : [:]))
    after('install') {
        // SUSE's configure puts the compiled modules where the interpreter does not look.
        unless(exists(prefix / "lib/${python}/lib-dynload")) { symlink "../../lib64/${python}/lib-dynload", prefix / "lib/${python}/lib-dynload" }
        if (prefixes) copy file('sitecustomize.py'), into: prefix / "lib/${python}/site-packages"
    }
}

// Python's build leaves out the modules whose libraries it misses, and succeeds.
def optional = [bzip2: 'bz2', zlib: 'zlib', SQLite: 'sqlite3', XZ: version < '3' ? '' : 'lzma', Tk: version < '3' ? 'Tkinter' : 'tkinter']
def modules = ['_ctypes', '_ssl', 'hashlib', 'readline'] + optional.findAll { it.value && deps.has(it.key) }.collect { it.value }

check {
    files "bin/${python}", 'bin/python', "bin/${python}-config", 'bin/python-config', "lib/lib${python}.so"
    dirs "include/${python}", "lib/${python}/lib-dynload"
    if (installsPip()) files 'bin/pip', "bin/pip${version.tokenize('.')[0]}", "bin/pip${shortVersion()}"
    run 'python', '--version'
    run 'python-config', '--help'
}
for (wanted in modules + (installsPip() ? ['pip', 'setuptools'] : [])) check("import ${wanted}") { run 'python', '-c', "import ${wanted}" }
if (installsPip()) check('pip check', always: true) {
    run 'python', '-m', 'pip', 'check'
    if (version >= '3') run 'python', file('check-python-packages.py'), prefix / "lib/${python}/site-packages"
}
if (prefixes) check('EBPYTHONPREFIXES', always: true) {
    def packages = scratch / "other/lib/${python}/site-packages"
    mkdir packages
    write packages / 'pip.py', 'print("the other prefix wins")\n'
    run 'python', '-c', 'import pip', env: [EBPYTHONPREFIXES: scratch / 'other'], prints: 'the other prefix wins'
}
if (patchesCtypes) check('ctypes', always: true) {
    unsetenv 'LD_LIBRARY_PATH'
    run 'python', '-c', 'import ctypes.util; print(ctypes.util.find_library("libpython3.so"))', prints: prefix
}
