kind 'CMakeMakeCp', extend: ['CMakeMake', 'copied-files']
about 'cmake and make, then copying files'

stage {
    replace('install') { copyListedFiles(part.main ? [stageDir, part.root] : [stageDir]) }
}
