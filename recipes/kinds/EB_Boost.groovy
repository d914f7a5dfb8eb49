kind 'EB_Boost', extend: 'compiler-family', versions: '1.55..<2'
about 'Boost, Boost.MPI or Boost.Python, by b2'

def withMpi = param('boost_mpi', default: false, help: 'Also build Boost.MPI')
def pythonOnly = param('only_python_bindings', default: false, help: 'Build Boost.Python alone')
def tagsHaveArch = version >= '1.69'
def tagged = param('tagged_layout', default: tagsHaveArch, help: "Put -mt and the architecture in the libraries' names")
def alsoSingle = param('single_threaded', default: tagsHaveArch && tagged, help: 'Also build libraries without threads')
def newAbi = param('use_glibcxx11_abi', help: 'For _GLIBCXX_USE_CXX11_ABI')
def bootstrapToolset = param('toolset', default: '', help: 'For bootstrap.sh') ?: byCompiler(gcc: 'gcc', intel: 'intel-linux', llvm: 'clang')
def toolset = param('build_toolset', default: '', help: 'For b2') ?: bootstrapToolset.replaceFirst('-linux$', '')

if (withMpi && !toolchain.options.usempi) refuse 'boost_mpi needs the toolchain option usempi', at: 'boost_mpi'
if (alsoSingle && !tagged) refuse 'single_threaded needs tagged_layout', at: 'single_threaded'

// One --with or --without on its command line makes b2 forget those that bootstrap.sh was given.
def libraries = []
for (word in param('configopts', raw: true).replaceAll('["\']', '').tokenize()) {
    def (option, names) = word.tokenize('=') + ['']
    if (option in ['--with-libraries', '--without-libraries'] && names != 'all') {
        libraries += names.tokenize(',').collect { option.replace('libraries', it) }
    }
}
if (pythonOnly) libraries << '--with-python'
else if (!withMpi && !libraries.any { it.startsWith('--with-') }) libraries << '--without-mpi'

def abi = newAbi == null ? '' : " -D_GLIBCXX_USE_CXX11_ABI=${newAbi ? 1 : 0}"
def b2 = [
    version >= '1.71' ? './b2' : './bjam', "-j${jobs}", quote("--prefix=${prefix}"), '--user-config=user-config.jam',
    param('buildopts').contains('toolset=') ? '' : "toolset=${toolset}",
    quote("cxxflags=${variable('CXXFLAGS')}${abi}"), quote("linkflags=${variable('LDFLAGS')}"),
    ['bzip2', 'zlib'].findAll { deps.has(it) }.collect {
        ["-s${it.toUpperCase()}_INCLUDE=${deps[it].root}/include", "-s${it.toUpperCase()}_LIBPATH=${deps[it].root}/lib"]
    },
    libraries.unique(), alsoSingle ? 'threading=single,multi' : 'threading=multi', tagged ? '--layout=tagged' : '--layout=system',
]

make {
    command 'configure', program: ['./bootstrap.sh', "--with-toolset=${bootstrapToolset}", quote("--prefix=${prefix}")]
    after('configure') {
        substitute 'project-config.jam', "using ${bootstrapToolset} ;", ''
        write 'user-config.jam', "using ${toolset} : : ${variable('CXX')} ;\n", append: true
        if (withMpi) write 'user-config.jam', "using mpi : ${variable('MPICXX')} ;\n", append: true
    }
    command 'build', program: b2
    command 'install', program: [b2, 'install']
    // So that -lboost_thread finds the library with threads.
    if (tagged && (tagsHaveArch || !alsoSingle)) after('install', in: prefix / 'lib') {
        shell 'for file in lib*-mt*.*; do ln -s "$file" "${file%%-*}.${file#*.}"; done'
    }
}

if (!pythonOnly) module { setenv 'BOOST_ROOT', prefix }

check {
    def tag = !tagged ? '' : !tagsHaveArch ? '-mt' : platform.select(aarch64: '-mt-a64', ppc64le: '-mt-p64', riscv64: '-mt-r64', default: '-mt-x64')
    // Boost.System has had no library since 1.89.
    def expected = [version >= '1.89' ? 'filesystem' : 'system'] + (withMpi ? ['mpi'] : [])
    if (pythonOnly) expected = [version >= '1.67' && deps.has('Python') ? "python${deps['Python'].version.tokenize('.').take(2).join('')}" : 'python*']
    dirs 'include/boost'
    files expected.collect { ["lib/libboost_${it}.so", "lib/libboost_${it}${tag}.so"].unique() }
    if (tagged && !pythonOnly) files "lib/libboost_thread${tag}.so"
}
