kind 'EB_CMake', extend: 'ConfigureMake', versions: '3.18..<5'
about 'CMake, by its bootstrap script'

// What follows a lone -- is for the first CMake, which configures the real one.
def own = " ${param('configopts', raw: true)} "
def switchedOn = param('use_openssl', default: true, help: 'Let CMake download over HTTPS') ? ['OPENSSL'] : []
for (library in ['bzip2', 'cURL', 'expat', 'libarchive', 'zlib']) {
    def isLinked = deps.has(library) && !deps[library].buildOnly
    if (isLinked && !own.contains("-system-${library.toLowerCase()}")) switchedOn << "SYSTEM_${library.toUpperCase()}"
}

stage {
    args "--parallel=${jobs}"
    def definitions = switchedOn.collect { "-DCMAKE_USE_${it}=" }.findAll { !own.contains(it) }.collect { "${it}ON" }
    command 'configure', last: [own.contains(' -- ') ? '' : '--', definitions]
}

def programs = ['ccmake', 'cmake', 'cpack', 'ctest']

// Some builds look for cmake3 first, and would find the host's.
step('links') { programs.each { symlink it, prefix / "bin/${it}${version.tokenize('.')[0]}" } }

check {
    files programs.collect { "bin/${it}" }
    run 'cmake', '--help'
    run 'ccmake', '--help'
}
