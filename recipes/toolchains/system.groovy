toolchain 'system', extend: 'GCCcore'
about "The host's compilers. A file that was written for another toolchain keeps GCC's flags."

compiler 'system'
