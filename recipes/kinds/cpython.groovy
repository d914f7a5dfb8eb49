kind 'cpython', extend: 'ConfigureMake'
about "Building Python's own sources, for the interpreter and for Tkinter"

include 'Python/python-common'

def withGcc = toolchain.compiler == 'GCC' && !toolchain.system
def profiled = param('optimized', default: withGcc, help: 'Profile-guided optimisation, which takes several times as long')
def linkTime = param('use_lto', default: withGcc, help: 'Link-time optimisation')
def withPip = param('install_pip', default: true, help: 'Install the pip that comes with Python')

def shortVersion() { version.tokenize('.').take(2).join('.') }

def installsPip() { withPip }

// Inside a stage. Tcl comes with Tk, whose libraries have the same version.
def findTk() {
    def series = deps['Tk'].version.tokenize('.').take(2).join('.')
    def roots = [variable('EBROOTTCL'), deps['Tk'].root]
    def nine = deps['Tk'].version >= '9'
    def headers = "-I${roots[0]}/include -I${roots[1]}/include${nine ? ' -DTCL_WITH_EXTERNAL_TOMMATH' : ''}"
    def libraries = "-L${roots[0]}/lib -L${roots[1]}/lib -ltcl${series} -l${nine ? 'tcl9' : ''}tk${series}"
    if (version < '3.11') with 'tcltk-includes': headers, 'tcltk-libs': libraries
    else env TCLTK_CFLAGS: headers, TCLTK_LIBS: libraries
}

stage {
    sharedInterpreter version >= '3' && profiled ? true : null
    bundledPip withPip ? 'upgrade' : 'no'
    if (version < '3') args '--with-threads', '--enable-unicode=ucs4'
    else if (linkTime) with 'lto'
    if (deps.has('Tk', external: false)) findTk()

    // With the older kind of run path, the build would run the libpython of an earlier installation.
    env LDFLAGS_NODIST: '-Wl,--enable-new-dtags'

    // Linked in, readline cannot meet another terminal library than the one it was built for.
    if (deps.has('libreadline', external: false) && deps.has('ncurses', external: false)) before('configure') {
        def archives = "${deps['libreadline'].libDir}/libreadline.a ${deps['ncurses'].libDir}/libncurses.a"
        substitute version < '3.8' ? 'Modules/Setup.dist' : 'Modules/Setup', ~/(?m)^#readline readline\.c.*/, "readline readline.c ${archives}",
            optional: true
    }
}
