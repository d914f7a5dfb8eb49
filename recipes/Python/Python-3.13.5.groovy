recipe 'Python', '3.13.5'
about 'The Python interpreter, with pip', homepage: 'https://www.python.org', license: 'PSF-2.0'
moduleClass 'lang'

// The checksum of upstream's archive is the one in EasyBuild's Python recipe.
source("https://www.python.org/ftp/python/${version}/Python-${version}.tgz") {
    debian "python3.13_${version}.orig.tar.xz"
}

dep 'zlib/1.3.1'
dep 'bzip2/1.0.8'
dep 'XZ/5.8.1'
// From the system, so that they get its security updates.
requiresOs header: 'openssl/ssl.h', deb: 'libssl-dev', rpm: 'openssl-devel'
requiresOs header: 'ffi.h', deb: 'libffi-dev', rpm: 'libffi-devel'
// Without these, Python's build leaves out their modules and succeeds.
requiresOs header: 'sqlite3.h', deb: 'libsqlite3-dev', rpm: 'sqlite-devel'
requiresOs header: 'readline/readline.h', deb: 'libreadline-dev', rpm: 'readline-devel'
requiresOs header: 'curses.h', deb: 'libncurses-dev', rpm: 'ncurses-devel'

def profiled = option('profiled', default: false, help: 'Profile-guided optimisation, which takes several times as long')
resources time: profiled ? '2h' : '30m'

include 'python-common'

autotools {
    sharedInterpreter profiled
    disable 'test-modules'
    bundledPip 'install'
    plainNames python: 'python3'
}

check {
    files 'lib/libpython3.13.so', 'bin/pip3'
    run 'python3', '-c', 'import bz2, ctypes, curses, lzma, readline, sqlite3, ssl, sys, zlib; print(sys.version)', prints: version
}
