toolchain 'compiler-flags'
about "Turns toolchainopts into CFLAGS and its kin, given one compiler's spellings"

// Ladle itself sets the compilers, and starts their flags with the site's -O level and CPU.
def on = toolchain.options
def usualSwitches = [debug: '-g', pic: '-fPIC', shared: '-shared', static: '-static', verbose: '-v']
def others = ['cciscxx', 'cstd', 'defaultopt', 'defaultprec', 'extra_cflags', 'extra_cxxflags', 'extra_f90flags',
    'extra_fcflags', 'extra_fflags', 'i8', 'ieee', 'loose', 'lowopt', 'noopt', 'opt', 'optarch',
    'packed-linker-options', 'precise', 'r8', 'rpath', 'strict', 'usempi', 'vectorize', 'veryloose']

def words(flags) { flags.findAll { it }.join(' ') }

// The file's own -O level, or empty text.
def ownLevel() { on.noopt ? '-O0' : on.lowopt ? '-O1' : on.opt && !on.defaultopt ? '-O3' : '' }

// The entry of the strictest precision that the file asks for, else that of defaultprec.
def precisionAmong(spellings) {
    spellings[['strict', 'precise', 'defaultprec', 'loose', 'veryloose'].find { on[it] } ?: 'defaultprec']
}

// Takes switches, the flag of each option; the lists tuning, precision, common, c and fortran; libraries, variables
// such as LIBS; and cpu, for a compiler that does not take Ladle's own flag.
def setFlags(flags) {
    def switches = usualSwitches + flags.switches
    def chosen = []
    for (entry in on) {
        if (!entry.value || entry.key in others) continue
        if (switches[entry.key]) chosen << switches[entry.key]
        else cannotBuild "Ladle does not support the toolchain option '${entry.key}'"
    }
    def ownCpu = on.optarch instanceof String ? (on.optarch.startsWith('-') ? on.optarch : "-${on.optarch}") : ''
    def tuning = [ownLevel() ?: on.optarch == false ? '-O2' : '', ownCpu ?: on.optarch == false ? '' : flags.cpu] + flags.tuning
    def common = tuning + flags.precision + (flags.common ?: []) + chosen
    def c = common + [on.cstd ? "-std=${on.cstd}" : ''] + (flags.c ?: [])
    def fortran = common + flags.fortran

    env F90FLAGS: variable('FCFLAGS'), OPTFLAGS: variable('CFLAGS')
    appendFlags CFLAGS: words(c + [on.extra_cflags]), CXXFLAGS: words(c + [on.extra_cxxflags])
    appendFlags FFLAGS: words(fortran + [on.extra_fflags]), FCFLAGS: words(fortran + [on.extra_fcflags]),
        F90FLAGS: words(fortran + [on.extra_f90flags])
    appendFlags OPTFLAGS: words(tuning + [on.openmp ? switches.openmp : ''])
    env PRECFLAGS: words(flags.precision)
    for (entry in flags.libraries ?: [:]) env entry.key, entry.value
    if (on.cciscxx) env CXX: variable('CC')
}
