kind 'EB_imkl_minus_FFTW', extend: 'mkl-wrappers', versions: '2021..'
about "MKL's wrappers for FFTW, as a module beside imkl"

if (!deps.has('imkl')) cannotBuild 'it needs imkl as a dependency', at: 'dependencies'

step('install', in: buildDir) { buildWrappers(variable('MKLROOT'), prefix / 'lib') }
check { files wrapperFiles().collect { "lib/${it}" } }
