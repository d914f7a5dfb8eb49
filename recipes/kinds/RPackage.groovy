kind 'RPackage'
about 'R CMD INSTALL'

def subfolder = param('exts_subdir', default: '', help: "The prefix's folder for the library")
def library = under(prefix, subfolder)
if (part.main) {
    param('options', default: [:], help: 'modulename is what to load, or False')
    param('unpack_sources', default: false, help: 'They are unpacked in any case')
}

step('install') {
    if (subfolder) mkdir library
    shell param('preinstallopts'), "R CMD INSTALL ${sourceDir} --library=${library} --no-clean-on-error", param('installopts')
}

module { prependPath 'R_LIBS_SITE', library }

loads name, by: 'R -q --no-save', stdin: 'library(%(ext_name)s)'
