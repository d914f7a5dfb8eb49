kind 'perl-modules'
about 'What the kinds that install for Perl share: their parameters and module'

param('prefix_opt', default: '', help: 'In place of PREFIX or --prefix')
param('options', default: [:], help: 'modulename is what to load, or False')

def site = capture('perl-site', 'perl', '-MConfig', '-e', 'print substr $Config{sitelib}, 1 + length $Config{siteprefix}', first: true)

module { prependPath 'PERL5LIB', prefix / site }
