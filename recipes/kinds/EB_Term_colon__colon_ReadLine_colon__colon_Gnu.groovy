kind 'EB_Term_colon__colon_ReadLine_colon__colon_Gnu', extend: 'PerlModule', versions: '1.42..<2'
about "Perl's Term::ReadLine::Gnu"

// Its own --prefix says where readline and the terminal library are.
def roots = ['libreadline', 'ncurses'].findAll { deps.has(it) }.collect { deps[it].root }
if (roots) replace('configure') { configurePerlModule("--prefix=${join(':', roots)}") }

// It refuses to be loaded but through Term::ReadLine.
loads 'Term::ReadLine', by: "perl -e 'require %(ext_name)s'"
