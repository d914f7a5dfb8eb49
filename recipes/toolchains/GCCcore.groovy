toolchain 'GCCcore', extend: 'compiler-flags', options: ['f2c']
about "GCC's compilers, on which all other toolchains stand"

subtoolchains()
compiler 'GCC'

def on = toolchain.options
def x86 = platform.arch == 'x86_64'
def precision = on.strict || on.precise ? [x86 && on.strict ? '-mieee-fp' : '', x86 ? '-mno-recip' : ''] :
    ['-fno-math-errno', !x86 ? '' : on.loose ? '-mrecip -mno-ieee-fp' : on.veryloose ? '-mrecip=all -mno-ieee-fp' : '']

setFlags(
    switches: [lto: '-flto', openmp: '-fopenmp', unroll: '-funroll-loops'],
    tuning: [on.vectorize == false ? '-fno-tree-vectorize' : on.vectorize || !ownLevel() ? '-ftree-vectorize' : ''],
    precision: precision,
    common: on.ieee ? [x86 ? '-mieee-fp' : '', '-fno-trapping-math'] : [],
    fortran: [on.i8 ? '-fdefault-integer-8' : '', on.r8 ? '-fdefault-real-8 -fdefault-double-8' : '', on.f2c ? '-ff2c' : ''],
    libraries: [LIBS: '-lm -lpthread', FLIBS: '-lgfortran'])
