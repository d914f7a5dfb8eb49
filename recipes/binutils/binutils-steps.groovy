// What binutils-common.groovy and the kind EB_binutils share.

// Inside a stage. Left alone, configure would link whichever of these libraries the build host has.
def linkOnly = { wanted ->
    [debuginfod: '2.34', msgpack: '2.39', zstd: '2.40'].each { library, since ->
        if (version >= since) args "--${library in wanted ? 'with' : 'without'}-${library}"
    }
}

// Inside a check. It leaves libanswer.a.
def assemble = {
    write 'answer.s', '.data\n.globl answer\nanswer: .long 42\n.section .note.GNU-stack,"",%progbits\n'
    run prefix / 'bin/as', 'answer.s', '-o', 'answer.o'
    run prefix / 'bin/ar', 'rcs', 'libanswer.a', 'answer.o'
    run prefix / 'bin/nm', 'libanswer.a', prints: 'D answer'
}
