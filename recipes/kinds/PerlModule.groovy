kind 'PerlModule', extend: 'perl-modules'
about 'Makefile.PL or Build.PL'

def option = param('prefix_opt', default: '')
def tests = given('runtest') ? param('runtest') : 'test'

// A distribution's Perl keeps compiled modules apart from the others, and later extensions need both.
if (!part.main && !deps.has('Perl', external: false)) prependPath 'PERL5LIB', prefix / siteFolder('arch')

// Only the unpacked source tells which of Perl's two build systems it has.
def either(name, before, makeMaker, moduleBuild, after) {
    step(name, installs: name == 'install') {
        when(exists('Makefile.PL')) { shell param(before), makeMaker, param(after) } otherwise { shell param(before), moduleBuild, param(after) }
    }
}

either 'configure', 'preconfigopts', "perl Makefile.PL ${option ?: 'PREFIX'}=${prefix}", "perl Build.PL ${option ?: '--prefix'} ${prefix}", 'configopts'
either 'build', 'prebuildopts', "make -j${jobs}", 'perl Build build', 'buildopts'
if (tests && tests != true) either 'test', 'pretestopts', "make ${tests}", "perl Build ${tests}", 'testopts'
either 'install', 'preinstallopts', 'make install', 'perl Build install', 'installopts'

// A distribution's Perl may come without perldoc.
def finds = deps.has('Perl', external: false) ? 'perldoc -lm' : '''perl -e '$_ = shift; s,::,/,g; my $file = "$_.pm"; exit !grep -f "$_/$file", @INC' '''.trim()

loads name, by: part.main ? "${finds} %(ext_name)s" : "perl -e 'require %(ext_name)s'"
