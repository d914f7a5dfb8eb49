kind 'PerlBundle', extend: ['Bundle', 'perl-modules'], overrides: [exts_defaultclass: 'PerlModule']
about 'Perl modules, listed as extensions'
