kind 'PerlModule', extend: 'perl-modules'
about 'Makefile.PL or Build.PL'

def option = param('prefix_opt', default: '')
def tests = given('runtest') ? param('runtest') : 'test'

// A distribution's Perl keeps compiled modules apart from the others, and later extensions need both.
if (!part.main && !insidePerl() && !deps.has('Perl', external: false)) prependPath 'PERL5LIB', prefix / siteFolder('arch')

if (part.extension) waitsFor namedIn: ['META.json', 'META.yml', 'Makefile.PL', 'Build.PL']

// Inside a step. Only the unpacked source tells which of Perl's two build systems it has.
def either(before, makeMaker, moduleBuild, after) {
    when(exists('Makefile.PL')) { shell param(before), makeMaker, param(after) } otherwise { shell param(before), moduleBuild, param(after) }
}

// Inside a step.
def configurePerlModule(more) {
    either 'preconfigopts', ["perl Makefile.PL ${option ?: 'PREFIX'}=${prefix}", more], ["perl Build.PL ${option ?: '--prefix'} ${prefix}", more], 'configopts'
}

step('configure', installs: false) { configurePerlModule([]) }
step('build', installs: false) { either 'prebuildopts', "make -j${jobs}", 'perl Build build', 'buildopts' }
if (tests && tests != true) step('test', installs: false) {
    // MakeMaker makes a run path of its own, from the libraries that it was told of.
    if (deps.names) prependPath 'LD_LIBRARY_PATH', variable('LD_RUN_PATH')
    either 'pretestopts', "make ${tests}", "perl Build ${tests}", 'testopts'
}
step('install') { either 'preinstallopts', 'make install', 'perl Build install', 'installopts' }

// A distribution's Perl may come without perldoc.
def finds = deps.has('Perl', external: false) ? 'perldoc -lm' : '''perl -e '$_ = shift; s,::,/,g; my $file = "$_.pm"; exit !grep -f "$_/$file", @INC' '''.trim()

loads name, by: part.main ? "${finds} %(ext_name)s" : "perl -e 'require %(ext_name)s'"
