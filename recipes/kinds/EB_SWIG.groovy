kind 'EB_SWIG', extend: 'ConfigureMake', versions: ['4', '20180415']
about "SWIG, which does not look for the host's languages"

stage {
    without 'r clisp allegrocl lua csharp chicken go pike ocaml php ruby mzscheme guile gcj java octave perl5 python3 tcl'.tokenize()
    with python: deps.has('Python') ? deps['Python'].root / 'bin/python' : false
}

check { files 'bin/ccache-swig', 'bin/swig' }
