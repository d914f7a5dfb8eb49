recipe 'M4', '1.4.19'
about 'The GNU macro processor', homepage: 'https://www.gnu.org/software/m4', license: 'GPL-3.0-or-later'
moduleClass 'devel'

source gnu("m4-${version}.tar.xz")

// Its copy of Gnulib predates C23, the default from GCC 15 on.
appendFlags CFLAGS: '-std=gnu11'

autotools { disable 'nls' }

check {
    files 'bin/m4'
    run prefix / 'bin/m4', stdin: "define(`square', `eval(\$1 * \$1)')square(12)\n", prints: '144'
}
