kind 'EB_Perl', extend: 'makefiles', versions: '5.30..<6',
    overrides: [exts_defaultclass: 'PerlModule', exts_filter: ['perldoc -lm %(ext_name)s', '']]
about 'The Perl interpreter, with the modules listed as extensions'

def threads = param('use_perl_threads', default: true, help: 'For -Dusethreads')
def tests = param('runtest')

autotools {
    command 'configure', program: './Configure -de'
    // Left alone, Configure takes in the modules of other Perls, and may choose the host's folder for scripts.
    args "-Dcc=${variable('CC')}", "-Dccflags=${variable('CFLAGS')}", '-Dinc_version_list=none', "-Dprefix=${prefix}",
        ['installscript', 'scriptdir', 'scriptdirexp'].collect { "-D${it}=${prefix}/bin" }, '-Dinstallstyle=lib/perl5'
    if (threads) args '-Dusethreads'
    buildByMake()
    if (tests && tests != true) command 'test', program: ['LC_ALL=C make', tests]
    else if (tests != false) command 'test', program: "LC_ALL=C TEST_JOBS=${jobs} PERL_TEST_HARNESS_ASAP=1 make -j${jobs} test_harness"
    installByMake()
}

check {
    files 'bin/perl', 'bin/perldoc'
    dirs "lib/perl5/${version}"
    if (deps.has('groff')) dirs 'man'
    run 'perl', '-MConfig', '-MPOSIX', '-e', 'print $Config{version}', prints: version
}
