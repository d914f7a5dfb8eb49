toolchain 'nvidia-compilers', extend: 'compiler-flags'
about "The compilers of NVIDIA's HPC SDK"

subtoolchains GCCcore: null
compiler 'nvidia-compilers'
compilers c: 'nvc', cxx: 'nvc++', fortran: 'nvfortran', cpuFlags: false

def on = toolchain.options
// To these compilers, skylake is the Xeon with AVX-512, and px is any processor.
def processor = platform.cpu == 'native' ? 'host' : 'avx512vl' in platform.features ? 'skylake' :
    'avx2' in platform.features ? 'haswell' : platform.cpu.startsWith('neoverse') ? platform.cpu.replace('_', '-') : 'px'

setFlags(
    switches: [openmp: '-mp', unroll: '-unroll'],
    cpu: "-tp=${processor}",
    tuning: [on.openmp ? '' : '-nomp', on.vectorize == null ? '' : on.vectorize ? '-Mvect' : '-Mnovect'],
    precision: [precisionAmong(strict: '-Mnoflushz -Kieee', precise: '-Mnoflushz', defaultprec: '-Mflushz',
        loose: '-Mfprelaxed', veryloose: '-Mfprelaxed=div,order,intrinsic,recip,sqrt,rsqrt -Mfpapprox')],
    common: [on.ieee ? '-Kieee' : ''],
    fortran: [on.i8 ? '-i8' : '', on.r8 ? '-r8' : ''])
