kind 'perl-modules'
about 'What the kinds that install for Perl share: their parameters and module'

param('prefix_opt', default: '', help: 'In place of PREFIX or --prefix')
param('options', default: [:], help: 'modulename is what to load, or False')

// Below the prefix: 'lib' for plain modules, 'arch' for compiled ones.
def siteFolder(which) {
    capture(which == 'lib' ? 'perl-site' : "perl-site${which}", 'perl', '-MConfig', '-e',
        "print substr \$Config{site${which}}, 1 + length \$Config{siteprefix}", first: true)
}

// Perl finds its own modules.
def insidePerl() { !part.main && part.whole.name == 'Perl' }

if (!insidePerl()) {
    def site = siteFolder('lib')
    module { prependPath 'PERL5LIB', prefix / site }
}
