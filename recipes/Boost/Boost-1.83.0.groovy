recipe 'Boost', '1.83.0'
about 'Portable C++ libraries: all headers, and the chosen compiled ones', homepage: 'https://www.boost.org', license: 'BSL-1.0'
moduleClass 'devel'

// The checksum of upstream's archive is the one in EasyBuild's Boost recipe. Only Debian's archive needs Bison.
source("https://archives.boost.io/release/${version}/source/boost_${version.replace('.', '_')}.tar.gz") {
    debian "boost1.83_${version}.orig.tar.xz", patch: 'debian-has-no-parser.patch'
}

def libraries = option('libraries', default: ['atomic', 'chrono', 'filesystem', 'program_options', 'regex', 'system', 'thread'],
    help: 'The libraries to compile; filesystem is always among them')
resources time: '1h'

def toolset = toolchain.name == 'LLVM' ? 'clang' : 'gcc'
def b2 = ['./b2', "-j${jobs}", '--user-config=compiler.jam', "--prefix=${prefix}", "toolset=${toolset}", 'link=shared',
    "cxxflags=${variable('CXXFLAGS')}", "linkflags=${variable('LDFLAGS')}"] + (libraries + 'filesystem').unique().collect { "--with-${it}" }

step('configure') {
    run 'sh', 'tools/build/src/engine/build.sh', "--cxx=${cxx}", toolset
    copy 'tools/build/src/engine/b2', 'b2'
    write 'compiler.jam', "using ${toolset} : : \"${cxx}\" ;\n"
}
step('install') { run b2, 'install' }

check {
    files 'include/boost/mpl/vector.hpp'
    compileAndRun 'paths.cpp', '-lboost_filesystem', prints: '1_83 /a/c'
}
