toolchain 'GCCcore'
about "GCC's compilers, on which all other toolchains stand"

subtoolchains()
compiler 'GCC'

// Ladle itself sets the compilers, and starts their flags with the site's -O level and CPU.
def on = toolchain.options
def switches = [debug: '-g', lto: '-flto', openmp: '-fopenmp', pic: '-fPIC', shared: '-shared', static: '-static',
    unroll: '-funroll-loops', verbose: '-v']
def others = ['cciscxx', 'cstd', 'defaultopt', 'defaultprec', 'extra_cflags', 'extra_cxxflags', 'extra_f90flags',
    'extra_fcflags', 'extra_fflags', 'f2c', 'i8', 'ieee', 'loose', 'lowopt', 'noopt', 'opt', 'optarch',
    'packed-linker-options', 'precise', 'r8', 'rpath', 'strict', 'usempi', 'vectorize', 'veryloose']
def chosen = []
for (entry in on) {
    if (!entry.value || entry.key in others) continue
    if (switches[entry.key]) chosen << switches[entry.key]
    else cannotBuild "Ladle does not support the toolchain option '${entry.key}'"
}

def words(flags) { flags.findAll { it }.join(' ') }

def level = on.noopt ? '-O0' : on.lowopt ? '-O1' : on.opt && !on.defaultopt ? '-O3' : ''
def tuning = [
    level ?: on.optarch == false ? '-O2' : '',
    on.optarch instanceof String ? (on.optarch.startsWith('-') ? on.optarch : "-${on.optarch}") : '',
    on.vectorize == false ? '-fno-tree-vectorize' : on.vectorize || !level ? '-ftree-vectorize' : '',
]

def x86 = platform.arch == 'x86_64'
def exact = on.strict || on.precise
def precision = exact ? [x86 && on.strict ? '-mieee-fp' : '', x86 ? '-mno-recip' : ''] :
    ['-fno-math-errno', !x86 ? '' : on.loose ? '-mrecip -mno-ieee-fp' : on.veryloose ? '-mrecip=all -mno-ieee-fp' : '']

def common = tuning + precision + (on.ieee ? [x86 ? '-mieee-fp' : '', '-fno-trapping-math'] : []) + chosen
def c = common + [on.cstd ? "-std=${on.cstd}" : '']
def fortran = common + [on.i8 ? '-fdefault-integer-8' : '', on.r8 ? '-fdefault-real-8 -fdefault-double-8' : '', on.f2c ? '-ff2c' : '']

env F90FLAGS: variable('FCFLAGS'), OPTFLAGS: variable('CFLAGS')
appendFlags CFLAGS: words(c + [on.extra_cflags]), CXXFLAGS: words(c + [on.extra_cxxflags])
appendFlags FFLAGS: words(fortran + [on.extra_fflags]), FCFLAGS: words(fortran + [on.extra_fcflags]),
    F90FLAGS: words(fortran + [on.extra_f90flags])
appendFlags OPTFLAGS: words(tuning + [on.openmp ? '-fopenmp' : ''])
env PRECFLAGS: words(precision), LIBS: '-lm -lpthread', FLIBS: '-lgfortran'
if (on.cciscxx) env CXX: variable('CC')
