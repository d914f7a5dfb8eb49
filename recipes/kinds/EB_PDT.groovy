kind 'EB_PDT', extend: ['ConfigureMake', 'compiler-family'], versions: '3.25', defaults: [prefix_opt: '-prefix=']
about "The Program Database Toolkit, with links to its architecture's folders"

stage {
    // Its configure script already copies files there.
    before('configure') { mkdir prefix }
    args byCompiler(gcc: '-GNU', intel: '-icpc'), "-useropt=${variable('CXXFLAGS')}"
    replace('build') { }
    installArgs "-j${jobs}"
    after('install', in: prefix) {
        def arch = capture('architecture', 'find', '.', '-maxdepth', '3', '-name', 'libpdb.a', pattern: ~/([^\/]+)\/lib\//)
        for (folder in ['bin', 'lib']) unless(exists(folder)) { symlink "${arch}/${folder}", prefix / folder }
    }
}

check { files 'bin/cparse', 'include/pdb.h', 'lib/libpdb.a' }
