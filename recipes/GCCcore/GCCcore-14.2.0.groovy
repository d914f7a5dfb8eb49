recipe 'GCCcore', '14.2.0'

include 'gcc-common',
    gcnChoices: ['gfx900', 'gfx906', 'gfx908', 'gfx90a', 'gfx90c', 'gfx1030', 'gfx1036', 'gfx1100', 'gfx1103']
