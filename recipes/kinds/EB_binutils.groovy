kind 'EB_binutils', extend: 'ConfigureMake', versions: '2.32..2.46'
about 'The GNU assembler and linkers, with libbfd and libiberty'

def libiberty = param('install_libiberty', default: true, help: 'Also install libiberty')
def debuginfod = param('use_debuginfod', default: false, help: "Link the host's debuginfod client")

include 'binutils/binutils-steps'

def gold = version < '2.44' && platform.arch != 'riscv64'
// The module does not load a build dependency, so its library goes into the programs.
def embedded = ['zlib', 'zstd'].findAll { deps.has(it) && deps[it].buildOnly }

if (deps.has('msgpack-c') && version < '2.39') refuse 'binutils can use msgpack-c only from 2.39 on', at: 'dependencies'
if (deps.has('zstd') && version < '2.40') refuse 'binutils can use zstd only from 2.40 on', at: 'dependencies'

env LIBS: ''
// A file for the system's compilers starts with no CFLAGS, and setting them takes configure's own away.
if (libiberty) prependFlags CFLAGS: toolchain.system ? '-g -O2 -fPIC' : '-fPIC'

stage {
    if (deps.has('zlib')) with 'system-zlib'
    // Only then does ld accept the --sysroot that some system compilers give it.
    with sysroot: '/'
    enable 'shared', 'static', 'plugins', ld: 'default'
    if (gold) enable 'gold'
    linkOnly([debuginfod: debuginfod, msgpack: deps.has('msgpack-c'), zstd: deps.has('zstd')].findAll { it.value }.keySet())
    if (libiberty) enable 'install-libiberty'

    if (deps.has('binutils')) {
        // The new programs must not link the libbfd and libiberty of the binutils that builds them.
        def others = 'for flag in $LDFLAGS; do case $flag in -L"$1"/lib* | -Wl,-rpath,"$1"/lib*) ;; *) printf "%s " "$flag" ;; esac; done'
        env LDFLAGS: capture('own-ldflags', 'sh', '-c', others, 'sh', deps['binutils'].root)
    } else if (gold && toolchain.system) {
        // While GCC bootstraps, its own libstdc++ is on the loader's path, and may be too old for gold.
        def folder = capture('host-libstdcxx', cxx, '-print-file-name=libstdc++.so.6', pattern: ~/(.*)\//)
        appendFlags LDFLAGS: "-Wl,-rpath,${folder}"
    }

    before('configure') {
        for (name in embedded) {
            def setting = name == 'zlib' ? 'ZLIB' : 'ZSTD_LIBS'
            run 'sed', '-i', "s|^${setting} *=.*|${setting} = ${deps[name].libDir}/lib${name.replace('lib', '')}.a|", glob('*/Makefile.in')
        }
    }

    if (libiberty) after('install') {
        for (header in ['demangle.h', 'libiberty.h']) symlink "libiberty/${header}", prefix / "include/${header}"
        when(exists('libiberty/libiberty.texi')) { copy 'libiberty/libiberty.texi', into: prefix / 'info' }
        // libiberty alone goes where the compiler keeps 64-bit libraries.
        when(exists(prefix / 'lib64/libiberty.a')) {
            unless(exists(prefix / 'lib/libiberty.a')) {
                run 'mv', prefix / 'lib64/libiberty.a', prefix / 'lib'
                run 'rmdir', '--ignore-fail-on-non-empty', prefix / 'lib64'
            }
        }
    }
}

def programs = 'addr2line ar as c++filt elfedit gprof ld ld.bfd nm objcopy objdump ranlib readelf size strings strip'.tokenize() +
    (gold ? ['ld.gold'] : [])

check {
    files programs.collect { "bin/${it}" }, ['ansidecl', 'bfd', 'bfdlink', 'dis-asm', 'symcat'].collect { "include/${it}.h" }
    files 'lib/libbfd.a', 'lib/libbfd.so', 'lib/libopcodes.a', 'lib/libopcodes.so'
    if (libiberty) files 'lib/libiberty.a', 'include/libiberty.h', 'include/demangle.h'
    for (program in programs) run program, '--version'
}
check('assemble and link') {
    assemble()
    run 'ld', '-shared', '--whole-archive', 'libanswer.a', '-o', 'libanswer.so'
    run 'nm', '--dynamic', 'libanswer.so', prints: 'D answer'
}
if ('zlib' in embedded) check('zlib is built in') { shell '! readelf -d', quote(prefix / 'lib/libbfd.so'), "| grep 'NEEDED.*libz[.]so'" }
