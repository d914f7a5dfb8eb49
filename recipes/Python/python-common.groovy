// What the recipe and the kind EB_Python both tell CPython's build. Each is for inside its stage.

def sharedInterpreter(profiled) {
    enable 'shared'
    if (profiled != null) enable optimizations: profiled
}

def bundledPip(way) { with ensurepip: way }

// Python 3 installs only names with a version.
def plainNames(targets) {
    after('install') {
        for (link in targets) symlink link.value, prefix / "bin/${link.key}"
    }
}
