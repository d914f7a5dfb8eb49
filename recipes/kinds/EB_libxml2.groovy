kind 'EB_libxml2', extend: 'ConfigureMake', versions: '2.9.2..<2.16', defaults: [runtest: 'check']
about 'libxml2, with bindings for Python if that is a dependency'

def python = deps.has('Python', external: false) ? deps['Python'] : null
def sitePackages = python ? "lib/python${python.version.tokenize('.').take(2).join('.')}/site-packages" : ''

stage {
    if (!toolchain.system) define CC: variable('CC'), CXX: variable('CXX')
    if (toolchain.options.pic) with 'pic'
    if (deps.has('zlib')) with zlib: deps['zlib'].root
    if (deps.has('XZ')) with lzma: deps['XZ'].root
    if (python) with python: python.root / 'bin/python', 'python-install-dir': prefix / sitePackages
    else without 'python'
    if (version >= '2.10') enable 'static'
}

module { prependPath 'CPATH', 'include/libxml2' }

check {
    files 'lib/libxml2.a', 'lib/libxml2.so'
    dirs 'bin', 'include/libxml2/libxml'
    if (python) files(['libxml2mod.so', 'libxml2.py', 'drv_libxml2.py'].collect { "${sitePackages}/${it}" })
    run 'xmllint', '--xpath', 'string(/a/@b)', '-', stdin: '<a b="parsed"/>', prints: 'parsed'
}
