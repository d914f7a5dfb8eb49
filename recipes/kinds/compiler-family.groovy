kind 'compiler-family'
about "A package's own word for the toolchain's compilers"

// The choices are named gcc, intel, llvm and nvidia. A family that has none is an obstacle.
def byCompiler(choices) {
    def compiler = toolchain.compiler?.toLowerCase()
    if (!compiler) return ''
    def marks = [gcc: ['gcc', 'system'], intel: ['intel'], llvm: ['llvm', 'rocm'], nvidia: ['nvidia', 'nvhpc']]
    def family = marks.find { entry -> entry.value.any { compiler.startsWith(it) } }?.key
    if (!choices[family]) cannotBuild "the kind of ${name} does not know the compilers of ${toolchain.compiler}"
    choices[family] ?: ''
}
