toolchain 'intel-compilers', extend: ['compiler-flags', 'generations'],
    options: ['intel-static', 'no-icc', 'oneapi', 'oneapi_c_cxx', 'oneapi_fortran']
about "Intel's compilers, classic and oneAPI"

subtoolchains GCCcore: null

def on = toolchain.options
def release = toolchain.name == 'intel-compilers' ? version : versionOf('intel-compilers') ?: intelOf(version)
// Before 2021 the compilers were another package, iccifort.
if (!release && version < '2021') return
release = release ?: version

def isOneapi(option, since) { on.oneapi != null ? on.oneapi : on[option] != null ? on[option] : versionAtLeast(release, since) }

def newC = isOneapi('oneapi_c_cxx', '2022.2')
def newFortran = isOneapi('oneapi_fortran', '2024')
def oneapi = newC || newFortran
if (!newC && versionAtLeast(release, '2024')) cannotBuild "intel-compilers ${release} has no icc; leave oneapi out"
if (!newFortran && versionAtLeast(release, '2025')) cannotBuild "intel-compilers ${release} has no ifort; leave oneapi out"

compiler 'intel-compilers'
compilers c: newC ? 'icx' : 'icc', cxx: newC ? 'icpx' : 'icpc', fortran: newFortran ? 'ifx' : 'ifort', cpuFlags: false

// Unlike -xCORE-AVX2 and its kin, these make programs that also start on AMD's processors.
def cpuFlag() {
    if (platform.cpu == 'native') return '-xHost'
    if (platform.cpu == 'generic') return oneapi ? '-march=x86-64 -mtune=generic' : '-xSSE2'
    def flags = [avx512vl: '-march=skylake-avx512', avx2: '-march=core-avx2', avx: '-mavx', sse4_2: '-msse4.2']
    flags[flags.keySet().find { it in platform.features }] ?: '-msse2'
}

def staticRuntime = on['intel-static'] ? '-static-intel' : ''
setFlags(
    switches: [openmp: oneapi ? '-qopenmp' : '-fopenmp', unroll: '-unroll'],
    cpu: cpuFlag(),
    tuning: [on.vectorize == null ? '' : on.vectorize ? '-vec' : '-no-vec'],
    precision: [precisionAmong(
        strict: '-fp-speculation=strict -fp-model strict',
        precise: '-fp-model precise',
        defaultprec: "-ftz -fp-speculation=safe -fp-model ${oneapi ? 'precise' : 'source'}",
        loose: oneapi ? '-fp-model fast' : '-fp-model fast=1',
        veryloose: oneapi ? '-fp-model fast' : '-fp-model fast=2')],
    common: [on.ieee ? '-fltconsistency' : '', staticRuntime],
    c: [on['no-icc'] ? '-no-icc' : ''],
    fortran: [on.i8 ? '-i8' : '', on.r8 ? '-r8' : ''],
    libraries: [LIBS: '-liomp5 -lpthread'])
