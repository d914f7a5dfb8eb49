kind 'RPackage'
about 'R CMD INSTALL'

def inR = !part.main && part.whole.name == 'R'
def subfolder = param('exts_subdir', default: inR ? 'lib/R/library' : '', help: "The prefix's folder for the library")
def library = under(prefix, subfolder)
if (part.main) {
    param('options', default: [:], help: 'modulename is what to load, or False')
    param('unpack_sources', default: false, help: 'They are unpacked in any case')
}

if (part.extension) waitsFor namedIn: 'DESCRIPTION', within: ~/(?m)^(Depends|Imports|LinkingTo):.*(\r?\n[ \t].*)*/

// Inside a step.
def installRPackage(options) {
    // R links with the flags of its own build, whose run path lacks this package's libraries, and then loads the result.
    if (deps.names) prependPath 'LD_LIBRARY_PATH', variable('LD_RUN_PATH')
    if (subfolder && !inR) mkdir library
    shell param('preinstallopts'), "R CMD INSTALL ${sourceDir}", options, "--library=${library} --no-clean-on-error", param('installopts')
}

step('install') { installRPackage([]) }

// R finds its own library.
if (!inR) module { prependPath 'R_LIBS_SITE', library }
// A distribution's R finds the distribution's packages only while that variable is unset.
if (!inR && !deps.has('R') && (toolchain.system || deps.has('R', system: true))) {
    def hosts = capture('r-site', 'env', '-u', 'R_LIBS_SITE', 'Rscript', '-e', 'cat(unique(c(.Library.site, .Library)), sep = ":")', first: true)
    module { appendPath 'R_LIBS_SITE', hosts }
}

loads name, by: 'R -q --no-save', stdin: 'library(%(ext_name)s)'
