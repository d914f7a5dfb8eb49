toolchain 'llvm-flags', extend: 'compiler-flags',
    options: ['basic-block-vectorize', 'lld_undefined_version', 'loop-vectorize', 'no_int_conversion_error', 'no_unused_args']
about "The flags of Clang and Flang, in LLVM's own form and in AMD's"

def on = toolchain.options
if (on.ieee) cannotBuild "Clang has no flag for the toolchain option 'ieee'"

// Flang refuses the flags of vectorising and of unsafe mathematics, so only C and C++ get them.
def vectorising = [on.vectorize == false ? '-fno-vectorize' : on.vectorize || on['loop-vectorize'] ? '-fvectorize' : '',
    on['basic-block-vectorize'] ? '-fslp-vectorize' : '']
def safe = precisionAmong(precise: '-fno-unsafe-math-optimizations', loose: '-fno-unsafe-math-optimizations')

setFlags(
    switches: [lto: '-flto', openmp: '-fopenmp', unroll: '-funroll-loops'],
    tuning: [],
    precision: [precisionAmong(strict: '-fno-fast-math', loose: '-ffast-math', veryloose: '-ffast-math')],
    common: [on.lld_undefined_version ? '-Wl,--undefined-version' : ''],
    // Probes that compile with -Werror would fail on linker flags, and old code on what GCC let pass.
    c: vectorising + [safe, on.no_unused_args == false ? '' : '-Wno-unused-command-line-argument',
        on.no_int_conversion_error == false ? '' : '-Wno-error=int-conversion'],
    fortran: [on.i8 ? '-fdefault-integer-8' : '', on.r8 ? '-fdefault-real-8' : ''],
    libraries: [LIBS: '-lm -lpthread'])
