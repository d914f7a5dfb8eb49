kind 'EB_Tkinter', extend: 'cpython', versions: ['2.7', '3.9..3.14']
about "Python's bindings to Tk, taken from a whole build of Python"

if (!deps.has('Tk')) requiresOs header: ['tk.h', 'tcl/tk.h'], deb: 'tk-dev', rpm: 'tk-devel'

def whole = buildDir / unique('python')
def library = "lib/python${shortVersion()}"

stage {
    installTo whole
    after('install') {
        copy whole / library / (version < '3' ? 'lib-tk' : 'tkinter'), whole / "lib*/python${shortVersion()}/lib-dynload/_tkinter*.so",
            into: prefix / library / 'site-packages'
    }
}

check {
    files "${library}/site-packages/_tkinter*.so"
    run 'python', '-c', "import ${version < '3' ? 'Tkinter' : 'tkinter'}"
}
