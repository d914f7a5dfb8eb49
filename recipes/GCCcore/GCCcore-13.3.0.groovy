recipe 'GCCcore', '13.3.0'

include 'gcc-common', gcnChoices: ['gfx900', 'gfx906', 'gfx908', 'gfx90a']

if (option('amdgcn')) cannotBuild 'GCC 13 always builds libraries for fiji, which LLVM 19 cannot assemble; use GCCcore/14.2.0'
