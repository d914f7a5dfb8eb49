kind 'object-folder'
about 'Where CMake and Meson build'

def separate = param('separate_build_dir', help: "False builds in the source; text is a folder's name")

// Files refer to the usual folder by its name.
def objectFolder() {
    if (separate == false) return sourceDir
    separate && separate != true ? under(buildDir, separate) : buildDir / unique('easybuild_obj')
}
