kind 'programs'
about 'The usual check of a package that says nothing else: it has programs and libraries'

if (part.main) check { dirs 'bin', 'lib' }
