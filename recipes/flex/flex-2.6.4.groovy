recipe 'flex', '2.6.4'
about 'A generator of lexical scanners', homepage: 'https://github.com/westes/flex', license: 'BSD-2-Clause'
moduleClass 'lang'

source github('westes/flex', asset: "flex-${version}.tar.gz")

// flex runs m4 for every scanner that it writes.
dep 'M4/1.4.19'

// Without it glibc does not declare reallocarray, and flex crashes.
appendFlags CPPFLAGS: '-D_GNU_SOURCE'

autotools { disable 'nls' }

check {
    files 'bin/flex', 'include/FlexLexer.h', 'lib/libfl.a'
    write 'digits.l', '%option main\n%%\n[0-9]+ printf("number");\n'
    run prefix / 'bin/flex', 'digits.l'
    run cc, 'lex.yy.c', '-o', 'digits'
    run scratch / 'digits', stdin: 'a 42 here', prints: 'a number here'
}
