kind 'EB_UCX_Plugins', extend: 'ConfigureMake', versions: '1.12..<2'
about "UCX's plugins for GPUs, beside a UCX that was built without them"

def roots = [:]
for (entry in [CUDA: 'cuda', CUDAcore: 'cuda', ROCm: 'rocm']) {
    if (deps.has(entry.key)) roots[entry.value] = deps[entry.key].root
}
def gpus = roots.keySet().toList()
def plugins = [ucm: gpus, uct: gpus, ucx_perftest: gpus]
if (roots.containsKey('cuda') && deps.has('GDRCopy')) {
    roots.gdrcopy = deps['GDRCopy'].root
    plugins.uct_cuda = ['gdrcopy']
}
if (!deps.has('UCX') || !gpus) cannotBuild 'the plugins need UCX, and CUDA or ROCm, as dependencies', at: 'dependencies'

def folders = gpus.collectMany { gpu -> ['uct', 'ucm', 'tools/perf'].collect { "src/${it}/${gpu}" } }

stage {
    // The files' patches change Makefile.am, to link with the installed UCX.
    command 'configure', before: [param('preconfigopts'), 'autoreconf -i &&']
    // So the plugins land in PREFIX/ucx, on no library path.
    args '--enable-optimizations', '--without-java', '--disable-doxygen-doc', "--libdir=${prefix}"
    disable 'logging', 'debug', 'assertions', 'params-check'
    for (root in roots) args "--with-${root.key}=${root.value}"
    replace('build') { for (folder in folders) shell param('prebuildopts'), "make -j${jobs} -C ${folder} V=1", param('buildopts') }
    replace('install') { for (folder in folders) shell param('preinstallopts'), "make -C ${folder} install", param('installopts') }
    after('install') { capture 'ucx-build', 'ucx_info', '-b' }
}

check {
    for (framework in plugins) framework.value.each { files "ucx/lib${framework.key}_${it}.so" }
    run 'ucx_info', '-d'
}

// The UCX of .eb files is patched to take its lists of plugins from these variables.
module {
    prependPath 'UCX_MODULE_DIR', prefix / 'ucx'
    for (framework in plugins) {
        def builtIn = capture('ucx-build', pattern: ~"#define ${framework.key}_MODULES +\"([^\"]*)\"")
        setenv "EB_UCX_${framework.key}_MODULES", "${builtIn}:${framework.value.join(':')}"
    }
}
